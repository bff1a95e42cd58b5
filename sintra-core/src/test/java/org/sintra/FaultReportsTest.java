package org.sintra;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.agreement.ValidatedAgreement;
import org.sintra.internal.node.FaultLog;

/** What reaches a real node's log when a peer runs an id as another kind of protocol, which is a fault. */
class FaultReportsTest {
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final CapturedLog capture = new CapturedLog(FaultLog.class, log::add);
    private final LocalGroup group = LocalGroup.start(4);
    private final Node victim = group.node(0);

    @AfterEach
    void stop() {
        group.close();
        capture.close();
    }

    @Test
    void aHostileIdReachesTheLogEscapedAndUnexpanded() throws Exception {
        provokeAndWait(2, "\"\r\nERROR \u001b[2J\u202e ${java:version} {} %n");

        assertThat(log)
                .contains("WARN Party \"party-2\" is faulty, and what it sent was dropped:"
                        + " in \"\\\"\\r\\nERROR \\x1b[2J\\xe2\\x80\\xae ${java:version} {} %n\":"
                        + " runs it as validated agreement, but this party as binary agreement");
    }

    @Test
    void aPeersFaultsAreAllCountedButOnlyTenAreLoggedAndTheyHideNoOthers() throws Exception {
        IntStream.range(0, 100).forEach(i -> provoke(2, "flood " + i));
        while (victim.status().peers().get(1).faults() < 100) {
            checkState(!Thread.interrupted(), "the test timed out");
        }

        // Reports keep their order, so this one comes after all of the flood's.
        provokeAndWait(3, "single");

        assertThat(log).filteredOn(line -> line.contains("party-2")).hasSize(10);
        assertThat(log).anyMatch(line -> line.contains("party-3"));
    }

    @Test
    void aRefreshGivesAFaultyPeerAFreshStart() throws Exception {
        provokeAndWait(2, "before the break-in was mended").forEach(Protocol::abort);
        assertThat(victim.status().failuresToSpare()).isZero();

        group.nodes().stream().map(Node::refresh).toList().forEach(CompletableFuture::join);

        assertThat(victim.status().peers().get(1).faults()).isZero();
        while (victim.status().failuresToSpare() < 1) {
            checkState(!Thread.interrupted(), "the test timed out");
        }
    }

    @CanIgnoreReturnValue
    private List<Protocol> provokeAndWait(int peer, String id) throws InterruptedException {
        CountDownLatch reported = new CountDownLatch(1);
        victim.onFault(fault -> {
            if (fault.party() == peer) {
                reported.countDown();
            }
        });
        List<Protocol> both = provoke(peer, id);
        reported.await();
        return both;
    }

    @CanIgnoreReturnValue
    private List<Protocol> provoke(int peer, String id) {
        BinaryAgreement own = new BinaryAgreement(victim, id);
        ValidatedAgreement other = new ValidatedAgreement(group.node(peer), id);
        own.propose(true);
        other.propose(true, new byte[1], (bit, proof) -> true);
        return List.of(own, other);
    }
}
