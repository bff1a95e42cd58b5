package org.sintra.channel.internal.fifo;

import java.util.ArrayList;
import java.util.List;
import org.sintra.channel.internal.fifo.Chronicle.Page;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.channel.internal.lane.Replayed;
import org.sintra.internal.machine.Archive;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;

/**
 * Hands runs to the application once they are on disk, reads older ones back for it, and says when the disk or the reader
 * is too far behind for more.
 */
final class Handover {
    /** What may be on its way to the disk when another run is delivered. */
    private static final int MAX_UNWRITTEN_BYTES = 2 * ChannelLimits.WINDOW_BYTES;

    private final Host<FifoMessage> host;
    private final Archive<FifoMessage> archive;
    private final Application application;
    private final Chronicle chronicle;
    private long unwrittenBytes;
    private boolean isReaderBehind;
    private long end;

    Handover(Host<FifoMessage> host, Application application, Chronicle chronicle) {
        this.host = host;
        this.archive = host.archive();
        this.application = application;
        this.chronicle = chronicle;
    }

    /** Tells the application of a position and the batches that led to it, once both are on disk. */
    void deliver(List<OrderedBatch> batches, long position, boolean isLast, Runnable then) {
        long weight = batches.stream().mapToLong(OrderedBatch::weight).sum();
        unwrittenBytes += weight;
        archive.pin(application.pinnedPosition());
        host.whenDurable(() -> {
            unwrittenBytes -= weight;
            end = position;
            application.deliver(batches, position);
            if (isLast) {
                host.rest();
                application.closed();
            }
            then.run();
        });
    }

    void onPruned() {
        application.pruned(archive.oldestPosition());
    }

    /** After a no the machine is woken: by a write that ends, or by the reader, who alone kept history from being pruned. */
    boolean hasRoom(boolean heedsReader) {
        archive.pin(application.pinnedPosition());
        boolean wasBehind = isReaderBehind;
        isReaderBehind = heedsReader && !application.isClearOf(archive.oldestPosition(), archive.wantedPosition());
        if (isReaderBehind && !wasBehind) {
            host.note(Event.STALL);
        }
        return !isReaderBehind && unwrittenBytes <= MAX_UNWRITTEN_BYTES;
    }

    void replay(long position, Replayed then) {
        long endBefore = end;
        chronicle.readFromPosition(position, pages -> onRead(position, endBefore, pages, then));
    }

    private void onRead(long position, long endBefore, List<Page> pages, Replayed then) {
        List<OrderedBatch> found = new ArrayList<>();
        for (Page page : pages) {
            for (OrderedBatch batch : page.placed()) {
                boolean followsOn =
                        found.isEmpty() || found.get(found.size() - 1).end() == batch.position();
                if (batch.end() > Math.max(position, batch.position()) && followsOn) {
                    found.add(batch);
                }
            }
        }
        if (found.isEmpty() && !pages.isEmpty()) {
            // The position was jumped over, and the pages after the jump are yet to be read.
            chronicle.readFromSlot(
                    pages.get(pages.size() - 1).slot() + 1, more -> onRead(position, endBefore, more, then));
        } else {
            then.accept(
                    position,
                    found.isEmpty()
                            ? endBefore
                            : Math.max(position, found.get(0).position()),
                    found);
        }
    }
}
