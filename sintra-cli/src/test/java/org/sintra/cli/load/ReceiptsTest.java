package org.sintra.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReceiptsTest {
    private static final Stamp FIRST = new Stamp(0, 0, 0, 0);
    private static final Stamp SECOND = new Stamp(1, 0, 0, 0);
    private static final Stamp LAST = new Stamp(0, 1, 0, 1);

    @Test
    void anyLossRepeatOrSwapShows() throws InterruptedException {
        assertThat(List.of(
                        sums(FIRST, SECOND, LAST),
                        sums(SECOND, FIRST, LAST),
                        sums(FIRST, LAST),
                        sums(FIRST, SECOND, SECOND, LAST)))
                .doesNotHaveDuplicates();
    }

    @Test
    void whatAVictimSendsAfterTheEndIsLeftOut() throws InterruptedException {
        assertThat(sums(FIRST, LAST, SECOND)).isEqualTo(sums(FIRST, LAST));
    }

    @Test
    void aSnapshotHoldsItAll() throws Exception {
        ByteArrayOutputStream snapshot = new ByteArrayOutputStream();
        receiptsOf(FIRST, SECOND).write(snapshot);
        Receipts restored = new Receipts(2);
        restored.read(new ByteArrayInputStream(snapshot.toByteArray()));
        restored.add(LAST, LAST.on(new byte[Stamp.BYTES]));

        assertThat(restored.await(1)).isEqualTo(sums(FIRST, SECOND, LAST));
    }

    private static List<Long> sums(Stamp... stamps) throws InterruptedException {
        return receiptsOf(stamps).await(1);
    }

    private static Receipts receiptsOf(Stamp... stamps) {
        Receipts receipts = new Receipts(2);
        Stream.of(stamps).forEach(stamp -> receipts.add(stamp, stamp.on(new byte[Stamp.BYTES])));
        return receipts;
    }
}
