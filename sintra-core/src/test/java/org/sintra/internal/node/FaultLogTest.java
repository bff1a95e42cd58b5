package org.sintra.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaultLogTest {
    private final AtomicLong clock = new AtomicLong();
    private final Queue<Runnable> callbacks = new ArrayDeque<>();
    private final FaultLog log = new FaultLog(callbacks::add, clock::get);
    private final List<String> heard = new ArrayList<>();

    @Test
    void eachPeerGetsTenReportsAMinuteAndEveryFaultIsCounted() {
        log.addListener((party, name, what) -> heard.add(what));
        IntStream.range(0, 25).forEach(i -> log.report(0, "a", "a" + i));
        log.report(1, "b", "b");
        clock.set(FaultLog.PERIOD.toNanos() - 1);
        log.report(0, "a", "too soon");
        clock.incrementAndGet();
        log.report(0, "a", "next minute");

        runCallbacks();

        assertThat(heard)
                .containsExactly("a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9", "b", "next minute");
        assertThat(log.count("a")).isEqualTo(27);
        assertThat(log.count("b")).isEqualTo(1);
    }

    @Test
    void reportsDoNotPileUpBehindASlowListener() {
        log.addListener((party, name, what) -> heard.add(what));
        for (int i = 0; i < 2000; i++) {
            clock.addAndGet(FaultLog.PERIOD.toNanos());
            log.report(0, "a", "again");
        }

        runCallbacks();

        assertThat(heard).hasSize(1024);
    }

    @Test
    void aListenerThatThrowsDoesNotSilenceTheNext() {
        log.addListener((party, name, what) -> {
            throw new AssertionError("a listener's own bug");
        });
        log.addListener((party, name, what) -> heard.add(what));
        log.report(0, "a", "first");

        runCallbacks();

        assertThat(heard).containsExactly("first");
    }

    private void runCallbacks() {
        while (!callbacks.isEmpty()) {
            callbacks.remove().run();
        }
    }
}
