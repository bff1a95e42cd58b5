package org.sintra.channel.internal.fifo;

import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.sintra.channel.internal.fifo.FifoMessage.Reached;
import org.sintra.channel.internal.fifo.FifoMessage.Step;
import org.sintra.channel.internal.fifo.FifoMessage.Streamed;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Archive;
import org.sintra.internal.machine.Host;

/** The runs that a party has delivered, in its own order and one to a slot. They are in the journal up to the retention. */
final class Chronicle {
    /** A run, and how far the channel had come before it. */
    record Page(long slot, Step step, Run run) {
        List<Long> deliveredBefore() {
            return step.deliveredBefore();
        }

        List<OrderedBatch> placed() {
            return run.placedAt(step.term(), step.floor(), step.position());
        }
    }

    private final Host<FifoMessage> host;
    private final Archive<FifoMessage> archive;
    private final Tracks tracks;
    private List<Long> beforeOldest;
    private long nextSlot;

    Chronicle(Host<FifoMessage> host, Tracks tracks) {
        this.host = host;
        this.archive = host.archive();
        this.tracks = tracks;
        this.beforeOldest =
                Collections.nCopies(host.keyring().verifier().quorums().parties(), 0L);
    }

    void recall(Iterable<Reached> marks) {
        nextSlot = tracks.began().slot();
        marks.forEach(reached -> nextSlot = Math.max(nextSlot, reached.slot() + 1));
    }

    /** Adds a run that is about to be delivered, and returns its page. */
    Page add(Run run) {
        Set<Tip> tips = new HashSet<>();
        for (Batch batch : run.batches()) {
            tips.add(batch.tip());
            if (!tracks.get(run.lane()).holds(batch.tip())) {
                host.say(Host.NOBODY, new Streamed(batch));
            }
        }
        Step step = new Step(
                host.keyring().verifier().term(),
                tracks.began().floors().get(run.lane()),
                tracks.position(),
                tracks.delivered(),
                run.attestation());
        archive.append(
                nextSlot,
                step.position(),
                step,
                said -> said instanceof Streamed streamed
                        && tips.contains(streamed.batch().tip()));
        return new Page(nextSlot++, step, run);
    }

    /** Of this term. Earlier ones are for the reader alone. */
    long oldestSlot() {
        return Math.max(archive.oldestSlot(), tracks.began().slot());
    }

    long nextSlot() {
        return nextSlot;
    }

    /** The last batch of each lane that is pruned or was jumped over, as far as {@link #findPruned} has found. */
    List<Long> pruned() {
        return tracks.stream()
                .map(track -> Math.max(track.jumpedTo(), beforeOldest.get(track.lane())))
                .toList();
    }

    /** Reads where the lanes begin, now that the history has been pruned. */
    void findPruned(Runnable then) {
        readFromSlot(oldestSlot(), pages -> {
            // Reads may end out of order.
            pages.stream()
                    .findFirst()
                    .ifPresent(oldest -> beforeOldest = Streams.zip(
                                    beforeOldest.stream(), oldest.deliveredBefore().stream(), Math::max)
                            .toList());
            then.run();
        });
    }

    /** Some pages from this slot on, or from the oldest that is kept. */
    void readFromSlot(long slot, Consumer<List<Page>> then) {
        archive.readFromSlot(slot, stored -> then.accept(pagesOf(stored)));
    }

    /** Some pages from the last that starts no later than this position. */
    void readFromPosition(long position, Consumer<List<Page>> then) {
        archive.readFromPosition(position, stored -> then.accept(pagesOf(stored)));
    }

    private static List<Page> pagesOf(List<Archive.Entry<FifoMessage>> stored) {
        return stored.stream().map(Chronicle::pageOf).toList();
    }

    private static Page pageOf(Archive.Entry<FifoMessage> stored) {
        Step step = (Step) stored.message();
        List<Batch> batches = stored.attached().stream()
                .map(said -> ((Streamed) said).batch())
                .toList();
        return new Page(stored.slot(), step, new Run(batches, step.attestation()));
    }
}
