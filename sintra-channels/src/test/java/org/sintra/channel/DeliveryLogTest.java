package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.channel.Batches.PAIR_WEIGHT;
import static org.sintra.channel.Batches.pairs;

import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.sintra.internal.wire.Bytes;

class DeliveryLogTest {
    private final DeliveryLog log = new DeliveryLog(3L * PAIR_WEIGHT);

    @Test
    void messagesComeWithTheirPositionAndSequenceNumber() {
        pairs(0, 4).forEach(log::append);

        for (int i = 0; i < 4; i++) {
            assertThat(log.next()).isEqualTo(new Delivery(i, 0, 100 + i, Bytes.wrap(new byte[] {(byte) i})));
        }
        assertThat(log.hasNext()).isFalse();
    }

    @Test
    void theReaderCanGoBackIntoTheMiddleOfABatch() {
        pairs(0, 4).forEach(log::append);
        assertThat(readAll()).containsExactly(0, 1, 2, 3);

        log.seek(1);

        assertThat(readAll()).containsExactly(1, 2, 3);
    }

    @Test
    void theReaderCanWaitAtAPositionYetToComeWithoutHoldingAnythingBack() {
        log.seek(21);
        pairs(0, 20).forEach(log::append);
        assertThat(log.hasNext()).isFalse();
        assertThat(log.isReaderFarBehind()).isFalse();

        pairs(20, 24).forEach(log::append);

        assertThat(readAll()).containsExactly(21, 22, 23);
    }

    @Test
    void aSeekBeyondTheRetentionFailsAndLeavesThePosition() {
        pairs(0, 10).forEach(log::append);
        log.seek(9);

        assertGap(() -> log.seek(3), 3, 4);

        assertThat(readAll()).containsExactly(9);
        log.seek(4);
        assertThat(readAll()).containsExactly(4, 5, 6, 7, 8, 9);
    }

    @Test
    void aReaderIsFarBehindFromAWholeRetentionOn() {
        pairs(0, 4).forEach(log::append);
        assertThat(log.isReaderFarBehind()).isFalse();
        pairs(4, 6).forEach(log::append);
        assertThat(log.isReaderFarBehind()).isTrue();

        log.seek(2);

        assertThat(log.isReaderFarBehind()).isFalse();
    }

    @Test
    void aJumpIsAGapUntilTheReaderSeeksPastIt() {
        pairs(0, 2).forEach(log::append);
        pairs(50, 52).forEach(log::append);
        assertThat(List.of(log.next().position(), log.next().position())).containsExactly(0L, 1L);

        assertGap(log::next, 2, 50);
        assertGap(log::next, 2, 50);
        assertGap(() -> log.seek(49), 49, 50);

        log.seek(50);
        assertThat(readAll()).containsExactly(50, 51);
    }

    @Test
    void aJumpToABatchWithoutMessagesIsAGapToo() {
        log.append(Batches.at(50, 0));

        assertThat(log.hasNext()).isTrue();
        assertGap(log::next, 0, 50);
    }

    @Test
    void droppingTheExcessKeepsTwoRetentions() {
        pairs(0, 16).forEach(log::append);
        assertThat(log.next().position()).isZero();

        log.dropExcess();

        assertGap(log::next, 1, 4);
        log.seek(4);
        assertThat(readAll()).hasSize(12).startsWith(4);
    }

    private List<Integer> readAll() {
        List<Integer> payloads = new ArrayList<>();
        while (log.hasNext()) {
            payloads.add((int) log.next().payload()[0]);
        }
        return payloads;
    }

    private static void assertGap(ThrowingCallable call, long position, long nextAvailable) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        GapException.class,
                        gap -> assertThat(List.of(gap.position(), gap.nextAvailable()))
                                .containsExactly(position, nextAvailable));
    }
}
