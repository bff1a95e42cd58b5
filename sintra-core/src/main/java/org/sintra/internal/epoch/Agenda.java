package org.sintra.internal.epoch;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** What a party stores, with its secret keys, on the way from one epoch to the next. */
final class Agenda {
    /** The different group files that one party may approve in one epoch. */
    static final int MAX_APPROVALS = 4;

    /** When the party entered its epoch, in milliseconds since 1970, or 0 if it has not run in it. */
    long since;

    /** The stamp of its operator's latest order. */
    long lastOrder;

    boolean wantsRefresh;

    /** What its operator wants, which it approves again in each epoch of the term. */
    Optional<Motion> standing = Optional.empty();

    /** What it has approved in this epoch, and cannot take back. */
    final Set<Motion> approved = new LinkedHashSet<>();

    final List<Backing> petitions = new ArrayList<>();

    /** By the hash of a motion. */
    final Map<Hash, Seed> seeds = new LinkedHashMap<>();

    /** The outcomes of the agreements so far. */
    final List<Bytes> decisions = new ArrayList<>();

    /** Its parts of dealings, and then their sum, by the hash of their commitments. */
    final Map<Hash, Stake> stakes = new LinkedHashMap<>();

    boolean hasFrozen;

    static Agenda decode(Bytes encoded) throws MalformedException {
        return encoded.size() == 0 ? new Agenda() : Decoder.decode(encoded, Agenda::read);
    }

    /** Holds no secret. */
    Agenda forNextEpoch(long now, boolean isNewTerm) {
        Agenda next = new Agenda();
        next.since = now;
        next.lastOrder = lastOrder;
        next.standing = isNewTerm ? Optional.empty() : standing;
        next.standing.ifPresent(next.approved::add);
        return next;
    }

    Stage stage() {
        return Stage.after(decisions.size());
    }

    void keep(Stake stake) {
        stakes.put(stake.commitments().hash(), stake);
    }

    Bytes encode() {
        return new Encoder()
                .number(since)
                .number(lastOrder)
                .flag(wantsRefresh)
                .list(standing.stream().toList(), (motion, out) -> out.fixed(motion.encode()))
                .list(List.copyOf(approved), (motion, out) -> out.fixed(motion.encode()))
                .list(petitions, Backing::write)
                .list(
                        List.copyOf(seeds.entrySet()),
                        (seed, out) -> seed.getValue().write(out.hash(seed.getKey())))
                .list(decisions, (decision, out) -> out.bytes(decision))
                .list(List.copyOf(stakes.values()), Stake::write)
                .flag(hasFrozen)
                .toBytes();
    }

    private static Agenda read(Decoder in) throws MalformedException {
        Agenda agenda = new Agenda();
        agenda.since = in.number();
        agenda.lastOrder = in.number();
        agenda.wantsRefresh = in.flag();
        agenda.standing = in.list(0, 1, Motion::read).stream().findFirst();
        List<Motion> approved = in.list(0, MAX_APPROVALS, Motion::read);
        agenda.approved.addAll(approved);
        agenda.petitions.addAll(in.list(0, Integer.MAX_VALUE, Backing::read));
        List<Map.Entry<Hash, Seed>> seeds =
                in.list(0, Integer.MAX_VALUE, each -> Map.entry(each.hash(), Seed.read(each)));
        seeds.forEach(seed -> agenda.seeds.put(seed.getKey(), seed.getValue()));
        agenda.decisions.addAll(in.list(0, Stage.SURVEYED.agreements(), each -> each.bytes(Limits.MAX_PAYLOAD_BYTES)));
        List<Stake> stakes = in.list(0, Integer.MAX_VALUE, Stake::read);
        stakes.forEach(agenda::keep);
        agenda.hasFrozen = in.flag();
        if (agenda.approved.size() < approved.size()
                || agenda.seeds.size() < seeds.size()
                || agenda.stakes.size() < stakes.size()) {
            throw new MalformedException("the agenda lists something twice");
        }
        return agenda;
    }
}
