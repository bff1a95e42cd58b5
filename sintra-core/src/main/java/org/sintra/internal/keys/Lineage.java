package org.sintra.internal.keys;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** A group's epochs, from the dealer's on. */
public record Lineage(Charter charter, ImmutableList<SealedEpoch> epochs) {
    /** No epoch follows once the descriptions take this much, since every party and client stores them all. */
    public static final int MAX_BYTES = 32 << 20;

    /** Reads a lineage from a file that is trusted: it checks the hashes, and not the seals. */
    static Lineage read(Decoder in) throws MalformedException {
        Lineage lineage = new Lineage(Charter.read(in), in.list(1, Integer.MAX_VALUE, SealedEpoch::read));
        boolean isChained = lineage.at(0).number() == 0
                && lineage.at(0).previous().equals(lineage.charter.hash())
                && IntStream.range(1, lineage.epochs.size())
                        .allMatch(number -> lineage.epochs.get(number).follows(lineage.at(number - 1)));
        if (!isChained) {
            throw new MalformedException("the epochs do not follow from each other");
        }
        return lineage;
    }

    Encoder write(Encoder out) {
        return charter.write(out).list(epochs, SealedEpoch::write);
    }

    /** Names the group for good. It covers the charter, and all the dealer's public keys. */
    public Hash id() {
        return at(0).hash();
    }

    public Epoch latest() {
        return at(epochs.size() - 1L);
    }

    public Epoch at(long number) {
        return epochs.get(Math.toIntExact(number)).epoch();
    }

    public Lineage upTo(long number) {
        return new Lineage(charter, epochs.subList(0, Math.toIntExact(number) + 1));
    }

    /** The handover with which the latest term began, unless that is the dealer's. */
    public Optional<Epoch.Handover> handover() {
        return at(latest().term()).change();
    }

    /** For each name that a newcomer has had, the last term in which one has joined under it. */
    public Map<String, Long> joinings() {
        Map<String, Long> terms = new HashMap<>();
        for (SealedEpoch each : epochs) {
            each.epoch()
                    .change()
                    .ifPresent(change -> change.proposal()
                            .newcomers()
                            .keySet()
                            .forEach(name -> terms.put(name, each.epoch().number())));
        }
        return terms;
    }

    /** Refreshes stop earlier, so that a group can still replace its servers. */
    public boolean hasRoomFor(boolean isChange) {
        return epochs.stream().mapToLong(SealedEpoch::size).sum() < (isChange ? MAX_BYTES : MAX_BYTES / 4 * 3);
    }

    /** Where a channel stood when the present party of this name joined, unless it has been there from the channel's start. */
    public Optional<Ending> endingAtJoining(String party, InstanceId channel) {
        return at(joinings().getOrDefault(party, 0L)).change().stream()
                .flatMap(change -> change.endings().stream())
                .filter(ending -> ending.channel().id().equals(channel))
                .findFirst();
    }

    /** Whether a party of any epoch has had this key. */
    public boolean hasHad(PartyKey key) {
        return epochs.stream()
                .flatMap(each -> each.epoch().keys().stream())
                .anyMatch(other -> other.id().equals(key.id()));
    }

    /** This lineage with those of the epochs that continue it, as far as their seals hold. Anyone may have sent them. */
    public Lineage extend(List<SealedEpoch> offered) {
        List<SealedEpoch> accepted = new ArrayList<>();
        Epoch last = latest();
        for (SealedEpoch next : offered) {
            if (next.epoch().number() > last.number()) {
                if (!next.follows(last) || !next.isSealedBy(last)) {
                    break;
                }
                accepted.add(next);
                last = next.epoch();
            }
        }
        return accepted.isEmpty()
                ? this
                : new Lineage(charter, ImmutableList.copyOf(Iterables.concat(epochs, accepted)));
    }
}
