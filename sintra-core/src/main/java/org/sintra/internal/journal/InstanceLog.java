package org.sintra.internal.journal;

import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;

/** The log of one protocol instance: its live records, which recovery returns, and its history, which is read on demand. */
public final class InstanceLog {
    @FunctionalInterface
    private interface Read {
        List<Entry> from(HistoryReader reader) throws IOException;
    }

    private final LogFolder folder;
    private final SegmentIndex index;
    private final Bookmarks bookmarks = new Bookmarks();
    private final Retention retention;
    private final LogWriter writer;

    /** Differs from the folder's count after a commit that failed, or one through another object. */
    private long commitsKnown;

    /** What readers may see, which is all synced. */
    private volatile History history;

    private InstanceLog(LogFolder folder, long retentionBytes, LongSupplier markers, @Nullable Head head)
            throws IOException {
        this.folder = folder;
        this.index = new SegmentIndex(folder);
        this.history = head == null ? History.EMPTY : head.history();
        this.retention = new Retention(retentionBytes, index, folder, history);
        this.writer = new LogWriter(folder, index, retention, markers, head);
        this.commitsKnown = folder.commitsBegun();
    }

    /** The caller has the folder to itself. */
    static Recovered open(LogFolder folder, long retentionBytes, LongSupplier markers) throws IOException {
        Head head = folder.exists() ? Recovery.open(folder) : null;
        InstanceLog log = new InstanceLog(folder, retentionBytes, markers, head);
        NavigableMap<Long, Bytes> live = head == null ? new TreeMap<>() : Recovery.readLive(folder, head);
        return new Recovered(log, live, log.retention.extent(log.history));
    }

    /**
     * Applies the changes in order, all or none, and returns once they are durable. Then it prunes what retention
     * allows, also if there are no changes. After any exception the changes may or may not have been made, and the log
     * refuses commits until it is opened again.
     *
     * @param pinnedPosition no entry is pruned that holds this position or a later one, unless this one is pruned already
     * @throws IllegalArgumentException if a change breaks the rules of {@link Change}
     */
    public Extent commit(List<Change> changes, long pinnedPosition) throws IOException {
        return folder.exclusively("write", () -> {
            if (commitsKnown != folder.commitsBegun()) {
                throw new IOException("an earlier commit failed, or the log was opened again");
            }
            folder.beginCommit();
            writer.commit(changes, pinnedPosition);
            publish(writer.history());
            Extent extent = retention.extent(history);
            commitsKnown++;
            return extent;
        });
    }

    /**
     * Entries from the first with at least this slot: one if there is any, and more within {@code maxBytes}. Any thread
     * may call, also during a commit.
     */
    public List<Entry> readFromSlot(long slot, long maxBytes) throws IOException {
        return read(reader -> reader.fromSlot(slot, maxBytes));
    }

    /** As {@link #readFromSlot}, from the last entry with at most this position, or else from the oldest. */
    public List<Entry> readFromPosition(long position, long maxBytes) throws IOException {
        return read(reader -> reader.fromPosition(position, maxBytes));
    }

    /** The commit says what is pruned, so a deletion that a crash undoes is done again by recovery. */
    private void publish(History next) throws IOException {
        History before = history;
        history = next;
        for (long segment = before.oldestFile(); segment < next.oldestFile(); segment++) {
            folder.delete(segment);
        }
        if (next.isForgotten() && !before.isForgotten()) {
            // This log may never be opened again, and then no recovery would come.
            folder.syncEntries();
        }
        index.forgetBefore(next.oldest());
    }

    private List<Entry> read(Read read) throws IOException {
        while (true) {
            History seen = history;
            try (HistoryReader reader = new HistoryReader(folder, index, bookmarks, seen)) {
                return read.from(reader);
            } catch (IOException e) {
                // A segment may have been pruned under the reader; real damage shows again on the next try.
                if (history.oldest() == seen.oldest()) {
                    throw folder.failure("read", e);
                }
            }
        }
    }
}
