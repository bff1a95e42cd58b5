package org.sintra.service.internal.replica;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Comparator;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.Standing;

/**
 * All that the channel's messages add up to, and so what a snapshot holds: the {@link Roster} with its sessions, and the
 * application's state. A session's requests are applied once each, in the order of their numbers.
 */
final class State {
    private static final int VERSION = 1;

    /** What became of a bundle, as far as its client should hear. */
    enum Effect {
        NONE,
        APPLIED,
        EXPIRED
    }

    private final Realm realm;
    private final ReplicaSettings settings;
    private final ReplicaHost host;
    private final Logic logic;
    private Roster roster;
    private long sessionBytes;

    /** Those that have had a forged bundle ordered since the last snapshot. Ignoring them caps the checks that they cause. */
    private PartySet forgers = PartySet.EMPTY;

    State(Realm realm, ReplicaSettings settings, ReplicaHost host, Logic logic) {
        this.realm = realm;
        this.settings = settings;
        this.host = host;
        this.logic = logic;
        this.roster = Roster.initial(realm);
    }

    /** The same state in the next term. This object must not be used again. */
    State movedTo(Realm next, ReplicaHost nextHost) {
        State moved = new State(next, settings, nextHost, logic);
        moved.roster = roster.among(next.quorums());
        moved.sessionBytes = sessionBytes;
        return moved;
    }

    Roster roster() {
        return roster;
    }

    Standing count(int party, Entry.Vote vote, long position) {
        Standing standing = roster.count(party, vote, position);
        countSessionBytes();
        return standing;
    }

    /**
     * Applies the requests of a bundle that are next in their session.
     *
     * @param isChecked whether this party has verified the signature already
     */
    Effect apply(Bundle bundle, Delivered from, boolean isChecked) {
        Bundle.Header header = bundle.header();
        Account account = roster.find(header.client()).orElse(null);
        if (account == null || forgers.contains(from.sender()) || header.seen() > from.position()) {
            return Effect.NONE;
        }
        Session session = account.findOrNew(header.session());
        if (header.seen() < session.since) {
            return Effect.EXPIRED;
        }
        long next = Math.max(session.next(), header.floor());
        if (bundle.end() <= next) {
            host.note(ReplicaEvent.REPEATED_BUNDLE);
            return Effect.NONE;
        }
        if (header.first() > next || (session.isFull() && header.floor() <= session.floor())) {
            return Effect.NONE;
        }
        if (!isChecked && !bundle.isSigned(realm, account.verifyingKey)) {
            host.note(ReplicaEvent.FORGED_BUNDLE);
            // A party cannot check what it passes on encrypted.
            forgers = from.isRelayed() ? forgers : forgers.with(from.sender());
            return Effect.NONE;
        }
        long before = account.bytes();
        account.use(header.session(), session, () -> run(account, session, bundle, from.position()));
        sessionBytes += account.bytes() - before;
        evictAsNeeded(account);
        return Effect.APPLIED;
    }

    Outcome query(Account account, Bytes query) {
        return logic.run(account.name, new Request(true, query), 0, host::onThrown);
    }

    void write(OutputStream out) throws IOException {
        forgers = PartySet.EMPTY;
        Records.write(out, new Encoder().number(VERSION));
        Records.write(out, new Encoder().number(realm.group().epoch().term()));
        roster.write(out);
        logic.snapshots().writeTo(out);
    }

    void writeApplication(OutputStream out) throws IOException {
        logic.snapshots().writeTo(out);
    }

    void read(InputStream in) throws IOException {
        long version = Records.read(in, Decoder::number);
        if (version != VERSION) {
            throw new IOException("the snapshot has format version " + version + "; use a newer SINTRA");
        }
        forgers = PartySet.EMPTY;
        long term = Records.read(in, Decoder::number);
        if (term > realm.group().epoch().term()) {
            throw new IOException("the snapshot is from a later term than public.keys");
        }
        Roster stored = Roster.read(in, realm.group().keys().lineage().at(term).quorums());
        roster = term == realm.group().epoch().term() ? stored : stored.among(realm.quorums());
        countSessionBytes();
        logic.restorer().readFrom(in);
    }

    private void run(Account account, Session session, Bundle bundle, long position) {
        session.lastUsed = position;
        session.raiseFloor(bundle.header().floor());
        while (session.next() < bundle.end() && !session.isFull()) {
            Request request = bundle.requests()
                    .get((int) (session.next() - bundle.header().first()));
            session.add(logic.run(account.name, request, position, host::onThrown));
        }
        if (session.isFull()) {
            host.note(ReplicaEvent.SESSION_FULL);
        }
    }

    /** A client that takes up room evicts only its own sessions, for as long as it holds the most. */
    private void evictAsNeeded(Account grown) {
        if (grown.sessionCount() > settings.sessionsPerClient()) {
            evictFrom(grown);
        }
        while (sessionBytes > ServiceLimits.TABLE_BYTES) {
            evictFrom(Collections.max(roster.accounts(), Comparator.comparingLong(Account::bytes)));
        }
    }

    private void evictFrom(Account account) {
        host.note(ReplicaEvent.SESSION_EVICTED);
        sessionBytes -= account.bytes();
        account.evictOldest();
        sessionBytes += account.bytes();
    }

    private void countSessionBytes() {
        sessionBytes = roster.accounts().stream().mapToLong(Account::bytes).sum();
    }
}
