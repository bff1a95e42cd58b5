package org.sintra.internal.keys;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableSortedMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.Lineup;
import org.sintra.internal.group.Names;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * A change of membership, as operators approve it.
 *
 * @param newcomers their keys, by name. Every other party of the lineup stays on
 */
public record Proposal(Lineup lineup, ImmutableSortedMap<String, PartyKey> newcomers) {
    /**
     * Reads a new group file, and checks it against the group. It may be the one that the group has just taken on.
     *
     * @throws IOException with one line that names the file and what is wrong
     */
    public static Proposal read(Path file, PublicGroup group) throws IOException {
        Map<String, PartyKey> keys = new HashMap<>();
        GroupSpec spec = GroupFile.readProposed(file, PartyKey::parse, keys::put);
        Proposal proposal = new Proposal(Lineup.of(spec), ImmutableSortedMap.copyOf(keys));
        GroupSpec now = group.spec();
        Optional<String> problem = group.keys()
                .fixedConflictWith(spec.clients().isEmpty() ? spec.withClients(now.clients()) : spec)
                .or(() -> changedSetting(now, spec))
                .or(() ->
                        proposal.isCarriedOutIn(group.keys().lineage()) ? Optional.empty() : proposal.problemIn(group))
                .or(() -> proposal.movedParty(now));
        if (problem.isPresent()) {
            throw Problems.at(file, problem.get());
        }
        return proposal;
    }

    public static Proposal read(Decoder in) throws MalformedException {
        Lineup lineup = Lineup.read(in);
        ImmutableSortedMap.Builder<String, PartyKey> newcomers = ImmutableSortedMap.naturalOrder();
        for (String name : lineup.names()) {
            if (in.flag()) {
                newcomers.put(name, PartyKey.read(in));
            }
        }
        return new Proposal(lineup, newcomers.buildOrThrow());
    }

    public Encoder write(Encoder out) {
        lineup.write(out);
        for (String name : lineup.names()) {
            out.flag(newcomers.containsKey(name));
            Optional.ofNullable(newcomers.get(name)).ifPresent(key -> key.write(out));
        }
        return out;
    }

    /** Why the group cannot make this change, if it cannot. Every party of an epoch finds the same. */
    public Optional<String> problemIn(PublicGroup group) {
        Set<Bytes> seen = new HashSet<>();
        Set<String> clients =
                group.clients().keySet().stream().map(Names::folded).collect(toImmutableSet());
        for (String name : lineup.names()) {
            PartyKey key = newcomers.get(name);
            String party = "the party " + Printable.quoted(name);
            if (clients.contains(Names.folded(name))) {
                return Optional.of(party + " has a client's name");
            } else if (key == null && !group.epoch().names().contains(name)) {
                return Optional.of(
                        party + " is new, and has no key; add the one that 'sintra join' prints on its server");
            } else if (key != null && (!key.isSound() || !seen.add(key.id()))) {
                return Optional.of(party + " has another newcomer's key");
            } else if (key != null && group.keys().lineage().hasHad(key)) {
                return Optional.of(party + " has a key that has been in use; if it stays on, remove its key");
            }
        }
        if (newcomers.isEmpty()
                && lineup.faults() == group.epoch().faults()
                && lineup.names().equals(group.epoch().names())) {
            return Optional.of("these are the group's present parties; for new keys among them, run 'sintra refresh'");
        }
        if (!group.keys().lineage().hasRoomFor(true)) {
            return Optional.of("the group has had as many epochs as its files can hold");
        }
        return group.keys().commitments().layoutsHandedTo(lineup.quorums()).values().stream()
                        .anyMatch(layout -> layout.valueBits() > Layout.MAX_VALUE_BITS)
                ? Optional.of("the shares of an RSA key would pass the limit of " + Layout.MAX_VALUE_BITS + " bits")
                : Optional.empty();
    }

    /** Whether the latest term began with this change. */
    public boolean isCarriedOutIn(Lineage lineage) {
        return lineage.handover().map(Epoch.Handover::proposal).equals(Optional.of(this));
    }

    private Optional<String> movedParty(GroupSpec now) {
        return lineup.seats().stream()
                .filter(seat -> !newcomers.containsKey(seat.name())
                        && !Lineup.of(now).seats().contains(seat))
                .findFirst()
                .map(seat -> "the party " + Printable.quoted(seat.name())
                        + " stays on, and has another address than in group.toml; move it in a step of its own");
    }

    private static Optional<String> changedSetting(GroupSpec now, GroupSpec next) {
        boolean isSame = now.fastPath() == next.fastPath()
                && now.tls() == next.tls()
                && now.durability() == next.durability()
                && now.retentionBytes() == next.retentionBytes()
                && now.refreshEvery().equals(next.refreshEvery());
        return isSame
                ? Optional.empty()
                : Optional.of(
                        "fast-path, durability, retention, tls and refresh-every must be as in group.toml; a change of membership sets only the parties and faults");
    }
}
