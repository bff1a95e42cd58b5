package org.sintra.channel.internal.atomic;

import java.util.ArrayList;
import java.util.List;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.channel.internal.lane.Replayed;
import org.sintra.internal.machine.Archive;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Host;

/**
 * Hands the slots to the application once they are on disk, reads older ones back for it, and says when the disk or the
 * reader is too far behind for another slot to begin.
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

    /** A slot has been decided and is on its way to the disk. */
    void onDecided(Runnable whenWritten) {
        unwrittenSlots++;
        host.whenDurable(() -> {
            unwrittenSlots--;
            whenWritten.run();
        });
    }

    void determined(List<OrderedBatch> sealed) {
        host.whenDurable(() -> application.determined(sealed));
    }

    void deliver(List<OrderedBatch> batches, long newEnd) {
        archive.pin(application.pinnedPosition());
        host.whenDurable(() -> {
            end = newEnd;
            application.deliver(batches, end);
        });
    }

    void close() {
        host.whenDurable(() -> {
            host.rest();
            application.closed();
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
        history.readFromPosition(position, slots -> onRead(position, endBefore, slots, then));
    }

    private void onRead(long position, long endBefore, List<PastSlot> slots, Replayed then) {
        Decryptor decryptor = host.keyring().decryptor();
        host.offload(() -> runFrom(position, slots, decryptor), run -> {
            if (run.isEmpty() && !slots.isEmpty()) {
                // The position was jumped over, and the slots after the jump are yet to be read.
                history.readArchived(
                        slots.get(slots.size() - 1).slot() + 1, more -> onRead(position, endBefore, more, then));
            } else {
                then.accept(
                        position,
                        run.isEmpty()
                                ? endBefore
                                : Math.max(position, run.get(0).position()),
                        run);
            }
        });
    }

    /** The batches without a gap, from the first that reaches past a position. */
    private static List<OrderedBatch> runFrom(long position, List<PastSlot> slots, Decryptor decryptor) {
        List<OrderedBatch> run = new ArrayList<>();
        for (PastSlot past : slots) {
            for (OrderedBatch batch : past.reopened(decryptor)) {
                boolean followsOn = run.isEmpty() || run.get(run.size() - 1).end() == batch.position();
                if (batch.end() > Math.max(position, batch.position()) && followsOn) {
                    run.add(batch);
                }
            }
        }
        return run;
    }
}
