package org.sintra.internal.link;

import java.time.Duration;
import java.util.random.RandomGenerator;

/** Waits that double up to a cap. Each is cut by up to half at random, so that parties do not call in step. */
final class Backoff {
    private final RandomGenerator random;
    private long ceilingNanos = LinkLimits.FIRST_RETRY.toNanos();

    Backoff(RandomGenerator random) {
        this.random = random;
    }

    Duration next() {
        Duration wait = Duration.ofNanos(random.nextLong(ceilingNanos / 2, ceilingNanos));
        ceilingNanos = Math.min(2 * ceilingNanos, LinkLimits.LONGEST_RETRY.toNanos());
        return wait;
    }

    void reset() {
        ceilingNanos = LinkLimits.FIRST_RETRY.toNanos();
    }
}
