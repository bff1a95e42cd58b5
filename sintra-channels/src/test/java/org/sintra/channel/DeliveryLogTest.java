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
        log.append(pairs(0, 4), 4);

        for (int i = 0; i < 4; i++) {
            assertThat(log.next()).isEqualTo(new Delivery(0, i, 0, 100 + i, false, Bytes.wrap(new byte[] {(byte) i})));
        }
        assertThat(log.hasNext()).isFalse();
    }

    @Test
    void theReaderCanGoBackIntoTheMiddleOfABatchFromTheJournal() {
        log.append(pairs(0, 4), 4);
        assertThat(readAll()).containsExactly(0, 1, 2, 3);

        log.seek(1);
        assertThat(log.isReady()).isFalse();
        log.fill(1, 1, pairs(0, 4));

        assertThat(readAll()).containsExactly(1, 2, 3);
    }

    @Test
    void theReaderCanWaitAtAPositionYetToCome() {
        log.seek(21);
        log.append(pairs(0, 20), 20);
        assertThat(log.hasNext()).isFalse();

        log.append(pairs(20, 24), 24);

        assertThat(readAll()).containsExactly(21, 22, 23);
    }

    @Test
    void aSeekBeyondTheRetentionFailsAndLeavesThePosition() {
        log.seek(9);
        log.append(pairs(0, 10), 10);
        log.prune(4);

        assertGap(() -> log.seek(3), 3, 4);

        assertThat(readAll()).containsExactly(9);
        log.seek(4);
        log.fill(4, 4, pairs(4, 10));
        assertThat(readAll()).containsExactly(4, 5, 6, 7, 8, 9);
    }

    @Test
    void aReaderThatKeepsUpGetsAWholeSlot() {
        log.append(pairs(0, 10), 10);

        assertThat(readAll()).hasSize(10);
    }

    @Test
    void itHoldsNoMoreThanItsCapacityAndNothingBeyondAHole() {
        log.append(pairs(0, 2), 2);
        log.append(pairs(2, 10), 10);
        assertThat(readAll()).containsExactly(0, 1, 2, 3, 4, 5);

        log.append(pairs(10, 12), 12);

        assertThat(log.hasNext()).isTrue();
        assertThat(log.isReady()).isFalse();
    }

    @Test
    void aJumpIsAGapUntilTheReaderSeeksPastIt() {
        log.append(pairs(0, 2), 2);
        log.append(pairs(50, 52), 52);
        assertThat(readAll()).containsExactly(0, 1);
        log.fill(2, 50, pairs(50, 52));

        assertGap(log::next, 2, 50);
        assertGap(log::next, 2, 50);

        log.seek(50);
        log.fill(50, 50, pairs(50, 52));
        assertThat(readAll()).containsExactly(50, 51);
    }

    @Test
    void aJumpToABatchWithoutMessagesIsAGapToo() {
        log.append(List.of(Batches.at(50, 0)), 50);
        log.fill(0, 50, List.of());

        assertThat(log.isReady()).isTrue();
        assertGap(log::next, 0, 50);
    }

    @Test
    void whatIsInMemoryOutlastsThePruning() {
        log.append(pairs(0, 2), 2);
        log.append(pairs(2, 16), 16);

        log.prune(10);

        for (int position = 0; position < 6; position++) {
            assertThat(log.next().position()).isEqualTo(position);
        }
        assertGap(log::next, 6, 10);
    }

    private List<Integer> readAll() {
        List<Integer> payloads = new ArrayList<>();
        while (log.isReady()) {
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
