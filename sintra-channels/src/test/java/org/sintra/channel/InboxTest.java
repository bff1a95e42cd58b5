package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.channel.Batches.PAIR_WEIGHT;
import static org.sintra.channel.Batches.pairs;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.sintra.ClosedException;

class InboxTest {
    private final Queue<Runnable> callbacks = new ArrayDeque<>();
    private final AtomicInteger wakeUps = new AtomicInteger();
    private final List<Long> replays = new ArrayList<>();
    private final Inbox inbox = new Inbox(2L * PAIR_WEIGHT, callbacks::add, wakeUps::incrementAndGet, replays::add);

    @Test
    void futuresAreServedInOrderAndOnlyByTheCallbackExecutor() {
        var futures = List.of(inbox.takeAsync(), inbox.takeAsync(), inbox.takeAsync());

        inbox.deliver(pairs(0, 2), 2);
        assertThat(futures).noneMatch(Future::isDone);
        runCallbacks();

        assertThat(futures.get(0).join().position()).isZero();
        assertThat(futures.get(1).join().position()).isOne();
        assertThat(futures.get(2)).isNotDone();
    }

    @Test
    void aFutureThatWasGivenUpTakesNoMessage() {
        var cancelled = inbox.takeAsync();
        var timedOut = inbox.takeAsync().orTimeout(1, TimeUnit.NANOSECONDS);
        var defaulted = inbox.takeAsync().completeOnTimeout(null, 1, TimeUnit.NANOSECONDS);
        var waiting = inbox.takeAsync();
        assertThat(cancelled.cancel(false)).isTrue();
        assertThatThrownBy(timedOut::join).hasCauseInstanceOf(TimeoutException.class);
        assertThat(defaulted.join()).isNull();

        inbox.deliver(pairs(0, 2), 2);
        runCallbacks();

        assertThat(waiting.join().position()).isZero();
    }

    @Test
    void aFutureThatHasItsMessageCannotBeGivenUp() {
        var future = inbox.takeAsync();
        inbox.deliver(pairs(0, 2), 2);

        assertThat(future.cancel(true)).isFalse();
        assertThat(future.completeExceptionally(new TimeoutException())).isFalse();
        runCallbacks();

        assertThat(future.join().position()).isZero();
    }

    @Test
    void aFutureThatWasGivenUpIsNotKept() {
        WeakReference<Future<Delivery>> cancelled = new WeakReference<>(inbox.takeAsync());
        var behindIt = inbox.takeAsync();
        cancelled.get().cancel(false);

        System.gc();

        assertThat(cancelled.get()).isNull();
        assertThat(behindIt).isNotDone();
    }

    @Test
    void aFutureReportsAGapAndThenTheEnd() {
        var atGap = inbox.takeAsync();
        inbox.deliver(pairs(10, 12), 12);
        inbox.pruned(10);
        inbox.seek(12);
        var atEnd = inbox.takeAsync();
        inbox.end("first");
        inbox.end("second");
        runCallbacks();

        assertThatThrownBy(atGap::join).hasCauseInstanceOf(GapException.class);
        assertThatThrownBy(atEnd::join)
                .cause()
                .isInstanceOf(ClosedException.class)
                .hasMessage("first");
    }

    @Test
    void theEndComesAfterWhatHadArrived() throws Exception {
        inbox.deliver(pairs(0, 2), 2);
        inbox.end("over");

        assertThat(inbox.take(0).position()).isZero();
        assertThat(inbox.take(0).position()).isOne();
        assertThatThrownBy(() -> inbox.take(Waiting.FOREVER)).isInstanceOf(ClosedException.class);
    }

    @Test
    void nothingComesAfterTheEnd() {
        inbox.end("aborted, though the machine has yet to hear of it");
        inbox.deliver(pairs(0, 2), 2);

        assertThatThrownBy(() -> inbox.take(0)).isInstanceOf(ClosedException.class);
    }

    @Test
    void aChannelThatWasRefusedIsWokenOnceWhenTheReaderHasMovedOn() throws Exception {
        inbox.deliver(pairs(0, 4), 4);
        assertThat(inbox.isClearOf(0, 2)).isFalse();

        inbox.take(0);
        assertThat(wakeUps).hasValue(0);
        inbox.take(0);
        assertThat(wakeUps).hasValue(1);
        inbox.take(0);

        assertThat(wakeUps).hasValue(1);
        assertThat(inbox.isClearOf(0, 2)).isTrue();
    }

    @Test
    void whatDidNotFitIsAskedForOnceAndWakesTheReader() throws Exception {
        inbox.deliver(pairs(0, 2), 2);
        inbox.deliver(pairs(2, 6), 6);
        inbox.seek(4);
        Blocked reader = Blocked.in(() -> inbox.take(Waiting.FOREVER).position());
        assertThat(inbox.poll()).isEmpty();
        assertThat(replays).containsExactly(4L);

        inbox.replayed(4, 4, pairs(4, 6));

        assertThat(reader.outcome().get()).isEqualTo(4L);
    }

    @Test
    void aReaderThatMovesDuringAReplayAsksAgain() {
        inbox.deliver(List.of(), 10);
        var future = inbox.takeAsync();
        inbox.seek(8);

        inbox.replayed(0, 0, pairs(0, 2));
        assertThat(replays).containsExactly(0L, 8L);
        inbox.replayed(8, 8, pairs(8, 10));
        runCallbacks();

        assertThat(future.join().position()).isEqualTo(8);
    }

    @Test
    void aReaderThatNoLongerHoldsTheChannelBackMeetsAGap() {
        inbox.deliver(List.of(), 4);
        assertThat(inbox.isClearOf(0, 2)).isFalse();

        inbox.stopHoldingBack();
        inbox.pruned(2);

        assertThat(wakeUps).hasValue(1);
        assertThat(inbox.isClearOf(0, 2)).isTrue();
        assertThatThrownBy(() -> inbox.take(0))
                .isInstanceOf(GapException.class)
                .hasMessage("the messages at positions 0 to 1 are no longer kept");
    }

    private void runCallbacks() {
        while (!callbacks.isEmpty()) {
            callbacks.remove().run();
        }
    }
}
