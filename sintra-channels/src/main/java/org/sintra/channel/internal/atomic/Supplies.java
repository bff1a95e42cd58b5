package org.sintra.channel.internal.atomic;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.sintra.channel.internal.atomic.ChannelMessage.Errand;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;

/**
 * The batches that one peer has been supplied with. A request of a few bytes brings a megabyte, so a peer that asked for
 * the same ones without end could fill this party's line. It gets each batch once at full speed, and again only slowly.
 */
final class Supplies {
    private static final long REPEATED_BYTES_PER_SECOND = 2 << 20;

    /** Batches that are further than this behind the latest one supplied count as supplied. */
    private static final int REMEMBERED_BATCHES = 2 * ChannelLimits.WINDOW_BATCHES;

    private record Topic(Errand errand, int lane) {}

    private final BiConsumer<Duration, Runnable> timer;
    private final Map<Integer, RangeSet<Long>> numbersByLane = new HashMap<>();
    private final Map<Topic, Runnable> deferred = new LinkedHashMap<>();
    private boolean isPausing;

    Supplies(BiConsumer<Duration, Runnable> timer) {
        this.timer = timer;
    }

    /** A request replaces the last one of its kind. */
    void onFetch(Fetch fetch) {
        deferred.remove(new Topic(fetch.errand(), fetch.lane()));
    }

    /** Whether the supply may leave now. If not, {@code retry} runs later. */
    boolean admit(Supply supply, Runnable retry) {
        List<Batch> newestFirst = supply.batches();
        long newest = newestFirst.get(0).tip().number();
        Range<Long> numbers = Range.openClosed(newest - newestFirst.size(), newest);
        RangeSet<Long> supplied = numbersByLane.computeIfAbsent(supply.lane(), lane -> TreeRangeSet.create());
        if (supplied.intersects(numbers)) {
            if (isPausing) {
                deferred.put(new Topic(supply.errand(), supply.lane()), retry);
                return false;
            }
            pauseFor(newestFirst.stream().mapToLong(Batch::weight).sum());
        }
        supplied.add(numbers);
        supplied.add(Range.atMost(newest - REMEMBERED_BATCHES));
        return true;
    }

    private void pauseFor(long bytes) {
        isPausing = true;
        timer.accept(Duration.ofSeconds(bytes).dividedBy(REPEATED_BYTES_PER_SECOND), () -> {
            isPausing = false;
            List<Runnable> retries = List.copyOf(deferred.values());
            deferred.clear();
            retries.forEach(Runnable::run);
        });
    }
}
