package org.sintra.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.SecureRandom;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.Membership;

class StatusRequestsTest {
    private static final long START = 1_000_000_000;
    private static final List<Membership> PARTIES =
            Dealer.deal(GroupSpec.loopback("test", List.of(1, 2)), new SecureRandom());

    private final StatusRequests requests = new StatusRequests(START);

    @Test
    void onlyThePartysOwnKeyMayAskAndEachRequestCountsOnce() {
        assertThat(admits(1, START + 2)).isFalse();
        assertThat(admits(0, START + 2)).isTrue();
        assertThat(admits(0, START + 1)).as("a second watcher's, a moment late").isTrue();
        assertThat(admits(0, START + 2)).isFalse();
    }

    @Test
    void noneCountsFromBeforeTheStartOrFromFarAheadOrOnceItIsForgotten() {
        assertThat(admits(0, START - 1)).isFalse();
        assertThat(admits(0, START + 62_000_000)).isFalse();
        assertThat(LongStream.rangeClosed(1, 300)).allMatch(micros -> admits(0, START + micros));
        assertThat(admits(0, START + 1)).isFalse();
    }

    private boolean admits(int signer, long stamp) {
        Order order = StatusRequests.in(Order.sign(PARTIES.get(signer).secrets(), stamp, Order.Wish.STATUS)
                        .encode())
                .orElseThrow();
        return requests.admits(order, PARTIES.get(0).secrets(), START + 1_000_000);
    }
}
