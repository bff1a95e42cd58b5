package org.sintra.cli.load;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/**
 * What a {@link Meter} has seen.
 *
 * @param timeline the deliveries in each {@link #STEP}, from the start of the lead-in
 * @param latencies a compressed histogram of nanoseconds, in Base64
 */
public record Reading(List<Long> timeline, long longestGapNanos, String latencies) {
    public static final Duration STEP = Duration.ofMillis(100);

    public static int stepsIn(int seconds) {
        return (int) Duration.ofSeconds(seconds).dividedBy(STEP);
    }

    /** The deliveries after the lead-in. */
    public long count(Load load) {
        return timeline.stream()
                .skip(stepsIn(load.leadInSeconds()))
                .mapToLong(Long::longValue)
                .sum();
    }

    public Histogram histogram() {
        try {
            return Histogram.decodeFromCompressedByteBuffer(
                    ByteBuffer.wrap(Base64.getDecoder().decode(latencies)), 0);
        } catch (DataFormatException e) {
            throw new IllegalStateException("a worker's histogram is damaged", e);
        }
    }

    static String encode(Histogram histogram) {
        byte[] bytes = new byte[histogram.getNeededByteBufferCapacity()];
        int size = histogram.encodeIntoCompressedByteBuffer(ByteBuffer.wrap(bytes));
        return Base64.getEncoder().encodeToString(Arrays.copyOf(bytes, size));
    }
}
