package org.sintra.channel.internal.atomic;

import java.util.ArrayList;
import java.util.List;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.channel.internal.lane.Replayed;
import org.sintra.internal.machine.Archive;
import org.sintra.internal.machine.Host;

/**
 * Hands the decided slots to the application once they are on disk, reads older ones back for it, and says when the disk
 * or the reader is too far behind for another slot to begin.
 */
final class Feed {
    /** The slots that may be on their way to the disk while the next one runs. */
    private static final int MAX_UNWRITTEN_SLOTS = 2;

    private final Host<ChannelMessage> host;
    private final Archive<ChannelMessage> archive;
    private final Application application;
    private final History history;
    private int unwrittenSlots;
    private long end;

    Feed(Host<ChannelMessage> host, Application application, History history) {
        this.host = host;
        this.archive = host.archive();
        this.application = application;
        this.history = history;
    }

    /** Tells the application of a state and the batches that led to it, once both are on disk. */
    void deliver(ChannelState state, List<OrderedBatch> batches, boolean isOwnLaneIntact, Runnable then) {
        unwrittenSlots++;
        archive.pin(application.pinnedPosition());
        host.whenDurable(() -> {
            unwrittenSlots--;
            end = state.position();
            application.deliver(batches, end);
            if (isOwnLaneIntact) {
                application.ordered(state.counts().get(host.keyring().self()));
            } else {
                application.laneLost();
            }
            if (state.isClosed(host.keyring().verifier().quorums())) {
                host.rest();
                application.closed();
            }
            then.run();
        });
    }

    void onPruned() {
        application.pruned(archive.oldestPosition());
    }

    boolean isDiskBehind() {
        return unwrittenSlots > MAX_UNWRITTEN_SLOTS;
    }

    /** Whether the reader alone keeps slots from being pruned, and so is a whole retention behind. */
    boolean isReaderBehind() {
        archive.pin(application.pinnedPosition());
        return !application.isClearOf(archive.oldestPosition(), archive.wantedPosition());
    }

    void replay(long position, Replayed then) {
        long endBefore = end;
        history.readFromPosition(position, entries -> onRead(position, endBefore, entries, then));
    }

    private void onRead(long position, long endBefore, List<History.Entry> entries, Replayed then) {
        List<OrderedBatch> run = new ArrayList<>();
        for (History.Entry entry : entries) {
            for (OrderedBatch batch : entry.before().order(entry.batchesByLane())) {
                boolean followsOn = run.isEmpty() || run.get(run.size() - 1).end() == batch.position();
                if (batch.end() > Math.max(position, batch.position()) && followsOn) {
                    run.add(batch);
                }
            }
        }
        if (run.isEmpty() && !entries.isEmpty()) {
            // The position was jumped over, and the slots after the jump are yet to be read.
            history.readFromSlot(
                    entries.get(entries.size() - 1).slot() + 1, more -> onRead(position, endBefore, more, then));
        } else {
            then.accept(
                    position,
                    run.isEmpty() ? endBefore : Math.max(position, run.get(0).position()),
                    run);
        }
    }
}
