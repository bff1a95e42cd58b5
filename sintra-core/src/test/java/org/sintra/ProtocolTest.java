package org.sintra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.sintra.agreement.ArrayAgreement;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.broadcast.ReliableBroadcast;

class ProtocolTest {
    private final LocalGroup group = LocalGroup.start(4);
    private final Node node = group.node(0);

    @AfterEach
    void stop() {
        group.close();
    }

    @Test
    void anIdServesOnceWhateverTheKindAndEvenAfterAnAbort() {
        var first = new BinaryAgreement(node, "x");
        assertThatThrownBy(() -> new ArrayAgreement(node, "x"))
                .isExactlyInstanceOf(IllegalStateException.class)
                .hasMessageContaining("has been used on this node");

        first.abort();

        assertThatThrownBy(() -> new BinaryAgreement(node, "x")).isExactlyInstanceOf(IllegalStateException.class);
    }

    @Test
    void idsThatLookAlikeAreDifferentInstances() throws Exception {
        var broadcasts = group.nodes().stream()
                .map(each -> new ReliableBroadcast(each, "a.1", 2))
                .toList();
        var agreements = group.nodes().stream()
                .map(each -> new BinaryAgreement(each, "a.1.2"))
                .toList();
        assertThat(broadcasts.get(0).getPid()).isEqualTo(agreements.get(0).getPid());

        broadcasts.get(2).send(new byte[] {7});
        agreements.forEach(agreement -> agreement.propose(true));

        assertThat(broadcasts.get(0).receive()).containsExactly(7);
        assertThat(agreements.get(0).decide()).isTrue();
        assertThat(node.status().peers()).allMatch(peer -> peer.faults() == 0);
    }

    @Test
    void anIdIsOneTo255BytesOfAnyText() throws Exception {
        String longest = "é".repeat(127) + "\0";
        var parties = group.nodes().stream()
                .map(each -> new BinaryAgreement(each, longest))
                .toList();
        parties.forEach(party -> party.propose(false));
        assertThat(parties.get(0).decide()).isFalse();

        assertThatThrownBy(() -> new BinaryAgreement(node, longest + "x"))
                .hasMessage("a protocol id has 1 to 255 bytes, not 256");
        assertThatThrownBy(() -> new BinaryAgreement(node, "")).hasMessage("a protocol id has 1 to 255 bytes, not 0");
        assertThatThrownBy(() -> new BinaryAgreement(node, "\uD800")).hasMessageContaining("surrogate");
    }

    @Test
    void aSenderIsOneOfTheParties() {
        assertThatThrownBy(() -> new ReliableBroadcast(node, "x", 4)).hasMessageEndingWith("there is no party 4");
        assertThatThrownBy(() -> new ReliableBroadcast(node, "x", -1)).hasMessageEndingWith("there is no party -1");
    }

    @Test
    void anAbortWakesTheCallersAndLooksLikeACrashToTheOthers() throws Exception {
        var parties = group.nodes().stream()
                .map(each -> new BinaryAgreement(each, "x"))
                .toList();
        BinaryAgreement aborted = parties.get(0);
        Blocked caller = Blocked.in(aborted::decide);
        CompletableFuture<Boolean> future = aborted.decideAsync();

        aborted.abort();
        aborted.abort();

        assertThat(caller.failure()).isInstanceOf(ClosedException.class).hasMessageEndingWith("was aborted");
        assertThatThrownBy(future::get).hasCauseInstanceOf(ClosedException.class);
        assertThatThrownBy(() -> aborted.propose(true)).isInstanceOf(ClosedException.class);
        parties.subList(1, 4).forEach(party -> party.propose(true));
        assertThat(parties.get(1).decide()).isTrue();
        assertThat(aborted.canDecide()).isFalse();
    }

    @Test
    void anAbortKeepsAResultThatHadArrived() throws Exception {
        var parties = group.nodes().stream()
                .map(each -> new BinaryAgreement(each, "x"))
                .toList();
        parties.forEach(party -> party.propose(true));
        assertThat(parties.get(0).decide()).isTrue();

        parties.get(0).abort();

        assertThat(parties.get(0).decide()).isTrue();
    }

    @Test
    void anInstanceGoesOnAfterATimeOutAnInterruptAndACancelledFuture() throws Exception {
        var parties = group.nodes().stream()
                .map(each -> new BinaryAgreement(each, "x"))
                .toList();
        BinaryAgreement first = parties.get(0);

        assertThatThrownBy(() -> first.negotiate(true, Duration.ofMillis(1))).isInstanceOf(TimeoutException.class);
        assertThatThrownBy(() -> first.decide(Duration.ofSeconds(Long.MIN_VALUE)))
                .isInstanceOf(TimeoutException.class);
        Blocked caller = Blocked.in(first::decide);
        caller.thread().interrupt();
        assertThat(caller.failure()).isInstanceOf(InterruptedException.class);
        assertThat(first.decideAsync().cancel(true)).isTrue();
        assertThat(first.decideAsync().complete(false)).isTrue();

        parties.subList(1, 4).forEach(party -> party.propose(true));
        assertThat(first.decide(Duration.ofSeconds(Long.MAX_VALUE))).isTrue();
    }

    @Test
    void aCallbackThatBlocksHoldsUpNeitherTheProtocolsNorOtherCallbacks() throws Exception {
        var first = group.nodes().stream()
                .map(each -> new ReliableBroadcast(each, "first", 0))
                .toList();
        var second = group.nodes().stream()
                .map(each -> new ReliableBroadcast(each, "second", 0))
                .toList();
        int callbacks = 5;
        CountDownLatch begun = new CountDownLatch(callbacks);
        BlockingQueue<String> threads = new LinkedBlockingQueue<>();
        for (int i = 0; i < callbacks; i++) {
            var unused = first.get(0).receiveAsync().thenRun(() -> {
                begun.countDown();
                second.get(0).receiveAsync().join();
                threads.add(Thread.currentThread().getName());
            });
        }

        first.get(0).send(new byte[0]);
        begun.await();
        second.get(0).send(new byte[0]);

        for (int i = 0; i < callbacks; i++) {
            assertThat(threads.take()).isEqualTo("sintra-0-callback");
        }
    }
}
