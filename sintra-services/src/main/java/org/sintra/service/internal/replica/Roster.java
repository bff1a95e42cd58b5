package org.sintra.service.internal.replica;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.sintra.crypto.VerifyingKey;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.snapshot.Records;

/** The admitted clients, and the parties' votes to change that. It is the same at every replica. */
final class Roster {
    private final Quorums quorums;
    private final Map<String, Account> byName = new TreeMap<>();
    private final Map<Key, Account> byKey = new HashMap<>();

    /** For each party, its open votes by the client's name, the oldest first. */
    private final List<Map<String, Entry.Vote>> votes = new ArrayList<>();

    private Roster(Quorums quorums) {
        this.quorums = quorums;
        for (int party = 0; party < quorums.parties(); party++) {
            votes.add(new LinkedHashMap<>());
        }
    }

    /** With the clients that the dealer knew. */
    static Roster initial(PublicGroup group) {
        Roster roster = new Roster(group.verifier().quorums());
        group.clients().forEach((name, key) -> roster.add(new Account(name, key, 0)));
        return roster;
    }

    /** The same clients, and no votes: those were cast by index. */
    Roster among(Quorums others) {
        Roster roster = new Roster(others);
        accounts().forEach(roster::add);
        return roster;
    }

    static Roster read(InputStream in, Quorums quorums) throws IOException {
        Roster roster = new Roster(quorums);
        for (Map<String, Entry.Vote> open : roster.votes) {
            Records.read(in, each -> each.list(0, ServiceLimits.OPEN_VOTES_PER_PARTY, Entry.Vote::read))
                    .forEach(vote -> open.put(vote.name(), vote));
        }
        for (int left = Records.read(in, each -> each.number(ServiceLimits.MAX_CLIENTS)); left > 0; left--) {
            roster.add(Account.read(in));
        }
        return roster;
    }

    void write(OutputStream out) throws IOException {
        for (Map<String, Entry.Vote> open : votes) {
            Records.write(out, new Encoder().list(List.copyOf(open.values()), Entry.Vote::write));
        }
        Records.write(out, new Encoder().number(byName.size()));
        for (Account account : byName.values()) {
            account.write(out);
        }
    }

    Optional<Account> find(Key key) {
        return Optional.ofNullable(byKey.get(key));
    }

    /** By name. */
    Collection<Account> accounts() {
        return byName.values();
    }

    Map<String, Key> keys() {
        return ImmutableMap.copyOf(Maps.transformValues(byName, account -> requireNonNull(account).key));
    }

    /**
     * Counts a vote, in place of any that the party has cast on that name. One for what holds already is not kept, so that
     * t faulty parties cannot use it to undo a later change.
     */
    Standing count(int party, Entry.Vote vote, long position) {
        Map<String, Entry.Vote> open = votes.get(party);
        open.remove(vote.name());
        Optional<Account> present = Optional.ofNullable(byName.get(vote.name()));
        if (vote.key().equals(present.map(account -> account.key))) {
            return Standing.IN_EFFECT;
        }
        Optional<VerifyingKey> key =
                vote.key().filter(each -> !byKey.containsKey(each)).flatMap(Key::verifying);
        if (vote.key().isPresent() && key.isEmpty()) {
            return Standing.INVALID;
        }
        if (present.isEmpty() && byName.size() == ServiceLimits.MAX_CLIENTS) {
            return Standing.NO_ROOM;
        }
        if (open.size() == ServiceLimits.OPEN_VOTES_PER_PARTY) {
            open.remove(open.keySet().iterator().next());
        }
        open.put(vote.name(), vote);
        if (votes.stream().filter(each -> vote.equals(each.get(vote.name()))).count() < quorums.oneHonest()) {
            return Standing.OPEN;
        }
        votes.forEach(each -> each.remove(vote.name()));
        byName.remove(vote.name());
        present.ifPresent(account -> byKey.remove(account.key));
        // The key may have been admitted before, and its old bundles must not count again.
        key.ifPresent(admitted -> add(new Account(vote.name(), admitted, position + 1)));
        return Standing.IN_EFFECT;
    }

    private void add(Account account) {
        byName.put(account.name, account);
        byKey.put(account.key, account);
    }
}
