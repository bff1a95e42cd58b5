package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class BackoffTest {
    @Test
    void waitsGrowToACapVaryAndStartOverAfterAReset() {
        Backoff backoff = new Backoff(new SplittableRandom(1));

        List<Duration> waits = Stream.generate(backoff::next).limit(100).toList();
        backoff.reset();

        assertThat(waits.get(0)).isLessThan(LinkLimits.FIRST_RETRY);
        assertThat(waits.subList(0, 6)).isSorted();
        assertThat(waits.subList(6, 100))
                .doesNotHaveDuplicates()
                .allSatisfy(wait ->
                        assertThat(wait).isBetween(LinkLimits.LONGEST_RETRY.dividedBy(2), LinkLimits.LONGEST_RETRY));
        assertThat(backoff.next()).isLessThan(LinkLimits.FIRST_RETRY);
    }
}
