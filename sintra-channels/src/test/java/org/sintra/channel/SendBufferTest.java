package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.sintra.ClosedException;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

class SendBufferTest {
    private static final Bytes MESSAGE = Bytes.wrap(new byte[10]);
    private static final int ENCODED_BYTES = Encoder.sizeOfBytes(MESSAGE.size());

    private final AtomicInteger wakeUps = new AtomicInteger();
    private final SendBuffer buffer = new SendBuffer(
            3 * (MESSAGE.size() + ChannelLimits.SEND_OVERHEAD_BYTES), Runnable::run, wakeUps::incrementAndGet);

    @BeforeEach
    void open() {
        buffer.open(0);
    }

    @Test
    void untilItIsOpenedItCountsAsFullAndThenItGoesOnFromTheNumberGiven() throws Exception {
        SendBuffer unopened = new SendBuffer(1000, Runnable::run, () -> {});
        assertThat(unopened.offer(MESSAGE)).isEqualTo(SendBuffer.FULL);
        assertThat(unopened.nextSequence(1)).isEqualTo(SendBuffer.FULL);
        Blocked sender = Blocked.in(() -> unopened.put(MESSAGE, Waiting.FOREVER));

        unopened.open(7);

        assertThat(sender.outcome().join()).isEqualTo(7L);
        assertThat(unopened.nextSequence(0)).isEqualTo(8);
    }

    @Test
    void theEndWakesWhoeverWaitsForTheFirstNumber() {
        SendBuffer unopened = new SendBuffer(1000, Runnable::run, () -> {});
        Blocked asker = Blocked.in(() -> unopened.nextSequence(Waiting.FOREVER));

        unopened.end("over");

        assertThat(asker.failure()).isInstanceOf(ClosedException.class).hasMessage("over");
    }

    @Test
    void aFullBufferRefusesWithoutUsingUpANumber() throws Exception {
        fill();

        assertThat(buffer.hasRoom()).isFalse();
        assertThat(buffer.offer(MESSAGE)).isEqualTo(SendBuffer.FULL);
        assertThat(buffer.put(MESSAGE, 1000)).isEqualTo(SendBuffer.FULL);
        assertThat(buffer.offerAsync(MESSAGE)).isEmpty();

        assertThat(takeOne()).hasSize(1);
        assertThat(buffer.offer(MESSAGE)).isEqualTo(3);
    }

    @Test
    void emptyMessagesFillItToo() {
        assertThat(LongStream.generate(() -> buffer.offer(Bytes.EMPTY)).limit(5))
                .containsExactly(0L, 1L, 2L, 3L, SendBuffer.FULL);
    }

    @Test
    void theMachineIsWokenForTheFirstOfALot() {
        fill();
        assertThat(wakeUps).hasValue(1);

        assertThat(buffer.take(1000, 1000)).hasSize(3);
        buffer.offer(MESSAGE);

        assertThat(wakeUps).hasValue(2);
    }

    @Test
    void aBatchKeepsToItsSizeUnlessItIsOneMessage() {
        fill();

        assertThat(buffer.take(1, ENCODED_BYTES - 1)).isEmpty();
        assertThat(buffer.take(1, 1000)).hasSize(1);
        assertThat(buffer.take(2 * ENCODED_BYTES - 1, 1000)).hasSize(1);
    }

    @Test
    void aBlockedSenderGoesOnWhenThereIsRoom() {
        fill();
        Blocked sender = Blocked.in(() -> buffer.put(MESSAGE, Waiting.FOREVER));

        takeOne();

        assertThat(sender.outcome().join()).isEqualTo(3L);
    }

    @Test
    void anInterruptedSenderHasSentNothing() {
        fill();
        Blocked sender = Blocked.in(() -> buffer.put(MESSAGE, Waiting.FOREVER));

        sender.thread().interrupt();

        assertThat(sender.failure()).isInstanceOf(InterruptedException.class);
        assertThat(buffer.take(1000, 1000)).hasSize(3);
    }

    @Test
    void theVoteToCloseWakesSendersAndComesAfterTheMessages() {
        fill();
        Blocked sender = Blocked.in(() -> buffer.put(MESSAGE, Waiting.FOREVER));

        buffer.voteToClose("voted");

        assertThat(sender.failure()).isInstanceOf(ClosedException.class).hasMessage("voted");
        assertThat(buffer.isFinished()).isFalse();
        assertThat(buffer.take(1000, 1000)).hasSize(3);
        assertThat(buffer.isFinished()).isTrue();
        assertThat(buffer.hasRoom()).isFalse();
    }

    @Test
    void aFutureSucceedsWhenItsMessageIsOrderedAndFailsIfTheEndComesFirst() {
        var first = buffer.offerAsync(MESSAGE).orElseThrow();
        var second = buffer.offerAsync(MESSAGE).orElseThrow();

        buffer.ordered(1);
        assertThat(first).isCompletedWithValue(0L);
        assertThat(second).isNotDone();

        buffer.end("over");
        assertThatThrownBy(second::join).hasCauseInstanceOf(ClosedException.class);
    }

    private void fill() {
        assertThat(LongStream.generate(() -> buffer.offer(MESSAGE)).limit(3)).containsExactly(0L, 1L, 2L);
    }

    private List<Bytes> takeOne() {
        return buffer.take(ENCODED_BYTES, ENCODED_BYTES);
    }
}
