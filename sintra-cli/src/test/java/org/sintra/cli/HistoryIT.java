package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("soak")
class HistoryIT {
    /** Enough to fill the cache of recent slots, which is all that may grow. */
    private static final int SHORT_HISTORY_LINES = Form.pick(600, 3000);

    private static final Load LOAD = new Load(10_000, 10);

    /** Covers the lines in flight, and is a small part of what the history grows by. */
    private static final long SLACK_BYTES = 4 << 20;

    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void tenTimesTheHistoryTakesNoMoreHeapEvenToReplay() throws Exception {
        LoadedGroup group = new LoadedGroup(shell, DealtGroup.of(4, dir), LOAD);
        group.startAll(0);

        long early = heapAt(group, SHORT_HISTORY_LINES);
        long late = heapAt(group, 10 * SHORT_HISTORY_LINES);
        group.kill(List.of(0));
        group.start(0, 0);
        group.awaitAllAtWork();
        long replayed = heapAt(group, 0);
        group.finish();

        assertThat(List.of(late, replayed)).allSatisfy(heap -> assertThat(heap).isLessThan(early + SLACK_BYTES));
    }

    /** The bytes of party 0's live objects. Two parties are frozen meanwhile, so that the history stands still. */
    private long heapAt(LoadedGroup group, int lines) throws Exception {
        group.awaitOrdered(lines);
        group.signal(2, "STOP");
        group.signal(3, "STOP");
        Run histogram = shell.run(new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                String.valueOf(group.party(0).process.pid()),
                "GC.class_histogram"));
        histogram.awaitSuccess();
        List<String> total = Splitter.on(' ')
                .omitEmptyStrings()
                .splitToList(Iterables.getLast(histogram.out().all()));
        assertThat(total).hasSize(3).startsWith("Total");
        System.out.printf("%s lines of %s bytes: %s bytes of heap%n", group.ordered(), LOAD.lineBytes(), total.get(2));
        group.signal(2, "CONT");
        group.signal(3, "CONT");
        return Long.parseLong(total.get(2));
    }
}
