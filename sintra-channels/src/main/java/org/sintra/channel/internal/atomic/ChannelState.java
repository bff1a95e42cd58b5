package org.sintra.channel.internal.atomic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * All that the decided slots add up to, and so all that a party needs in order to vote in the next.
 *
 * @param term the one that it is of
 * @param epoch no batch counts that was signed before this one
 * @param isLast whether the term has no more slots
 * @param slot the next slot to be decided
 * @param position how many places in the channel have been given out
 * @param tips each lane's decided tip
 * @param counts how many messages of each lane have been ordered, repeated ciphertexts included
 * @param lives which of its journals each party is on
 */
public record ChannelState(
        long term,
        long epoch,
        boolean isLast,
        long slot,
        long position,
        List<Tip> tips,
        List<Long> counts,
        Rota rota,
        PartySet closeVotes,
        List<Comeback.Life> lives,
        Trail outsiders) {
    /** Where the channel goes on in the verifier's term. */
    static ChannelState beginning(Verifier verifier, Scope channel, Ending ending, Trail outsiders) {
        ChannelState blank = initial(verifier, channel);
        return new ChannelState(
                blank.term,
                blank.epoch,
                false,
                ending.slot(),
                ending.position(),
                blank.tips,
                verifier.names().stream().map(ending::countOf).toList(),
                blank.rota,
                PartySet.where(blank.tips.size(), party -> ending.isClosed()),
                blank.lives,
                outsiders);
    }

    static ChannelState initial(Verifier verifier, Scope channel) {
        int parties = verifier.quorums().parties();
        List<Tip> tips = IntStream.range(0, parties)
                .mapToObj(lane -> Tip.origin(verifier, channel, lane))
                .toList();
        return new ChannelState(
                verifier.term(),
                verifier.term(),
                false,
                0,
                0,
                tips,
                Collections.nCopies(parties, 0L),
                Rota.initial(parties),
                PartySet.EMPTY,
                Collections.nCopies(parties, Comeback.Life.FIRST),
                Trail.NONE);
    }

    static ChannelState read(Decoder in, int parties) throws MalformedException {
        return new ChannelState(
                in.number(),
                in.number(),
                in.flag(),
                in.number(),
                in.number(),
                in.list(parties, parties, Tip::read),
                in.list(parties, parties, Decoder::number),
                Rota.read(in, parties),
                PartySet.read(in, parties),
                in.list(parties, parties, Comeback.Life::read),
                Trail.read(in));
    }

    Encoder write(Encoder out) {
        out.number(term)
                .number(epoch)
                .flag(isLast)
                .number(slot)
                .number(position)
                .list(tips, Tip::write)
                .list(counts, (count, each) -> each.number(count));
        return outsiders.write(closeVotes.write(rota.write(out)).list(lives, Comeback.Life::write));
    }

    public Hash hash(Verifier verifier, Scope channel) {
        return verifier.hash(new Statement(
                channel, Statement.Kind.STATE, slot, write(new Encoder()).toBytes()));
    }

    boolean isClosed(Quorums quorums) {
        return closeVotes.size() >= quorums.oneHonest();
    }

    /** Puts a slot's new batches in order: lane by lane, starting one lane further on in every slot. */
    List<Batch> inOrder(List<List<Batch>> batchesByLane) {
        return IntStream.range(0, tips.size())
                .mapToObj(step -> batchesByLane.get((int) ((slot + step) % tips.size())))
                .flatMap(List::stream)
                .toList();
    }

    ChannelState after(PastSlot past, Cut cut, Rota nextRota, Trail nextOutsiders) {
        List<Tip> nextTips = new ArrayList<>(tips);
        List<Long> nextCounts = new ArrayList<>(counts);
        PartySet nextVotes = closeVotes;
        for (Batch batch : past.batches().toList()) {
            nextTips.set(batch.lane(), batch.tip());
            nextCounts.set(batch.lane(), nextCounts.get(batch.lane()) + batch.messageCount());
            nextVotes = batch.votesToClose() ? nextVotes.with(batch.lane()) : nextVotes;
        }
        List<Comeback.Life> nextLives = new ArrayList<>(lives);
        for (Comeback comeback : cut.comebacks()) {
            nextTips.set(comeback.party(), comeback.restart(nextTips.get(comeback.party())));
            nextLives.set(comeback.party(), comeback.life());
        }
        return new ChannelState(
                term,
                cut.epoch(),
                cut.isLast(),
                slot + 1,
                past.end(),
                List.copyOf(nextTips),
                List.copyOf(nextCounts),
                nextRota,
                nextVotes,
                List.copyOf(nextLives),
                nextOutsiders);
    }
}
