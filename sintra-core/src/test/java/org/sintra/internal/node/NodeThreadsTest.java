package org.sintra.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.internal.group.Durability;

class NodeThreadsTest {
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final NodeThreads threads = new NodeThreads("sintra-0", Durability.SYNC, failure::complete);
    private final Semaphore endOfTest = new Semaphore(0);

    @AfterEach
    void stop() {
        endOfTest.release();
        threads.shutdown().join();
    }

    @Test
    void aCallbackThatThrowsTakesNoOtherWithIt() throws Exception {
        occupyOneCallbackThread();
        CountDownLatch next = new CountDownLatch(1);

        threads.callback(() -> {
            threads.callback(next::countDown);
            throw new IllegalStateException("a callback's own bug");
        });

        assertThat(next.await(20, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void aCallbackThatKeepsQueueingItselfStarvesNoOther() throws Exception {
        occupyOneCallbackThread();
        CountDownLatch isBusy = new CountDownLatch(1);
        CountDownLatch other = new CountDownLatch(1);
        threads.callback(new Runnable() {
            @Override
            public void run() {
                isBusy.countDown();
                if (other.getCount() > 0) {
                    threads.callback(this);
                }
            }
        });
        isBusy.await();

        threads.callback(other::countDown);

        boolean hasRun = other.await(20, TimeUnit.SECONDS);
        other.countDown();
        assertThat(hasRun).isTrue();
    }

    @Test
    void workThatThrowsIsReported() throws Exception {
        RuntimeException bug = new IllegalStateException();

        threads.offload(() -> {
            throw bug;
        });

        assertThat(failure.get()).isSameAs(bug);
    }

    @Test
    void anInputThatThrowsIsReportedAndTakesNoOtherWithIt() throws Exception {
        RuntimeException bug = new IllegalStateException();
        CountDownLatch next = new CountDownLatch(1);

        threads.soon(() -> {
            threads.input(() -> {
                throw bug;
            });
            threads.input(next::countDown);
        });

        assertThat(failure.get()).isSameAs(bug);
        next.await();
    }

    @ParameterizedTest
    @CsvSource({"0, 20", "50, 200", "60000, 2000"})
    void theHedgeDelayIsFourRoundTripsWithinBounds(long roundTripMillis, long delayMillis) {
        assertThat(threads.hedgeDelay(Duration.ofMillis(roundTripMillis))).hasMillis(delayMillis);
    }

    /** With a wait that the pool cannot see, as a read from a socket is. */
    private void occupyOneCallbackThread() throws InterruptedException {
        CountDownLatch isOccupied = new CountDownLatch(1);
        threads.callback(() -> {
            isOccupied.countDown();
            endOfTest.acquireUninterruptibly();
        });
        isOccupied.await();
    }
}
