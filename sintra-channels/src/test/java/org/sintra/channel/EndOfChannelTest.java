package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.channel.Channels.PATIENCE;
import static org.sintra.channel.Channels.bytes;
import static org.sintra.channel.Channels.openAt;

import com.google.common.collect.Iterables;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.ClosedException;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.Protocol;

class EndOfChannelTest {
    @Test
    void oneVoteOfFourClosesNothingAndTwoCloseItEverywhereAtOnePosition() throws Exception {
        try (LocalGroup group = LocalGroup.start(4)) {
            var parties = openAt(group.nodes().subList(0, 3));
            Channel voter = parties.get(0);
            CompletableFuture<Long> ordered = voter.sendAsync(bytes("before the vote"));
            voter.close();
            assertThatThrownBy(() -> voter.closeWait(Duration.ofMillis(1))).isInstanceOf(TimeoutException.class);
            assertThat(voter.canSend()).isFalse();
            assertThatThrownBy(() -> voter.send(bytes("after")))
                    .isInstanceOf(ClosedException.class)
                    .hasMessageStartingWith("this party has voted to close");
            ordered.get();
            parties.get(1).sendAsync(bytes("still open")).get();
            assertThat(parties).noneMatch(Channel::isClosed);

            parties.get(1).closeWait();

            for (Channel party : Iterables.concat(parties, openAt(List.of(group.node(3))))) {
                party.waitDone(PATIENCE);
                assertThat(party.isClosed()).isTrue();
                assertThat(party.receive()).isEqualTo(bytes("before the vote"));
                assertThat(party.receive()).isEqualTo(bytes("still open"));
                assertThat(party.canReceive()).isFalse();
                assertThatThrownBy(party::receive)
                        .isInstanceOf(ClosedException.class)
                        .hasMessageEndingWith("has closed");
            }
        }
    }

    @Test
    @SuppressWarnings("NullAway")
    void aNullTimeOutCastsNoVote() throws Exception {
        try (LocalGroup group = LocalGroup.start(1)) {
            Channel channel = new AtomicChannel(group.node(0), "test");

            assertThatNullPointerException().isThrownBy(() -> channel.closeWait(null));

            assertThat(channel.send(bytes("still open"))).isZero();
        }
    }

    @Test
    void aClosedChannelIsFreedAndCanBeOpenedAgain() throws Exception {
        try (LocalGroup group = LocalGroup.start(1)) {
            WeakReference<Channel> closed = new WeakReference<>(closedWith(group.node(0), "test"));
            for (int collections = 0; closed.get() != null; collections++) {
                assertThat(collections)
                        .as("collections that the closed channel has outlived")
                        .isLessThan(100);
                group.node(0).status();
                System.gc();
            }

            Channel again = new AtomicChannel(group.node(0), "test");
            assertThat(again.receive()).isEqualTo(bytes("test"));
            assertThat(again.isClosed()).isTrue();
        }
    }

    @Test
    void aChannelThatTheNodeHasLetGoCanStillBeReadUntilTheNodeCloses() throws Exception {
        Channel first;
        try (LocalGroup group = LocalGroup.start(1)) {
            first = closedWith(group.node(0), "first");
            assertThat(first.receive()).isEqualTo(bytes("first"));
            for (int i = 0; i < 70; i++) {
                closedWith(group.node(0), "later " + i);
            }
            first.seek(0);
            assertThat(first.receive(PATIENCE)).isEqualTo(bytes("first"));
            first.seek(0);
        }
        assertThatThrownBy(first::receive)
                .isInstanceOf(ClosedException.class)
                .hasMessageEndingWith("the node is closed");
    }

    private static Channel closedWith(Node node, String name) throws Exception {
        Channel channel = new AtomicChannel(node, name);
        channel.send(bytes(name));
        channel.closeWait(PATIENCE);
        return channel;
    }

    @Test
    void aChannelThatSaysItIsClosedTakesNoMessage() {
        try (LocalGroup group = LocalGroup.start(2)) {
            for (int i = 0; i < 100; i++) {
                Channel channel = new AtomicChannel(group.node(0), "channel " + i);
                new AtomicChannel(group.node(1), "channel " + i).close();
                while (!channel.isClosed()) {
                    Thread.onSpinWait();
                }
                assertThat(channel.canSend()).isFalse();
            }
        }
    }

    @Test
    void closeWaitGetsPastAReaderThatHasStoppedTheChannel() throws Exception {
        try (LocalGroup group = LocalGroup.start(1)) {
            Channel channel = new AtomicChannel(group.node(0), "test");
            byte[] message = new byte[Protocol.MAX_PAYLOAD_BYTES];
            int sent = Channels.sendUntilHeldBack(channel, message);
            assertThat(sent).as("MiB sent with 16 retained").isBetween(16, 32);

            channel.closeWait(PATIENCE);

            channel.seek(sent - 1);
            assertThat(channel.receiveDelivery(PATIENCE).position()).isEqualTo(sent - 1);
            assertThatThrownBy(() -> channel.seek(0)).isInstanceOf(GapException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"was aborted", "the node is closed"})
    void anAbortOrAClosedNodeWakesEveryCaller(String reason) throws Exception {
        try (LocalGroup group = LocalGroup.start(4)) {
            Channel alone = new AtomicChannel(group.node(0), "test");
            var futures = List.of(alone.sendAsync(bytes("never ordered")), alone.receiveAsync(), alone.waitDoneAsync());
            Listener listener = new Listener();
            alone.deliveries().subscribe(listener);
            Blocked reader = Blocked.in(alone::receive);
            Blocked waiter = Blocked.in(() -> {
                alone.waitDone();
                return null;
            });
            Blocked sender = Blocked.in(() -> {
                while (true) {
                    alone.send(new byte[Protocol.MAX_PAYLOAD_BYTES]);
                }
            });

            if (reason.contains("aborted")) {
                alone.abort();
            } else {
                group.node(0).close();
            }

            for (Blocked caller : List.of(reader, waiter, sender)) {
                assertThat(caller.failure()).isInstanceOf(ClosedException.class).hasMessageEndingWith(reason);
            }
            futures.forEach(future -> assertThatThrownBy(future::get).hasCauseInstanceOf(ClosedException.class));
            assertThat(listener.heard.take()).isEqualTo(ClosedException.class);
            assertThat(alone.isClosed()).isFalse();
            assertThatThrownBy(alone::closeWait).isInstanceOf(ClosedException.class);
        }
    }

    @Test
    void theAsynchronousFormsReportTheEndInTheirFutures() {
        try (LocalGroup group = LocalGroup.start(1)) {
            Channel channel = new AtomicChannel(group.node(0), "test");
            channel.abort();

            var futures = List.of(channel.sendAsync(bytes("late")), channel.receiveAsync(), channel.waitDoneAsync());

            for (CompletableFuture<?> future : futures) {
                assertThat(future.handle((result, failure) -> failure).join()).isInstanceOf(ClosedException.class);
            }
        }
    }

    @Test
    void whatHadArrivedCanBeReadAfterTheNodeHasClosed() throws Exception {
        Channel channel;
        try (LocalGroup group = LocalGroup.start(1)) {
            channel = new AtomicChannel(group.node(0), "test");
            channel.send(bytes("one"));
            channel.send(bytes("two"));
            channel.sendAsync(bytes("three")).get();
        }

        assertThat(channel.receive()).isEqualTo(bytes("one"));
        assertThat(channel.receiveAsync().get().payload()).isEqualTo(bytes("two"));
        Listener listener = new Listener();
        channel.deliveries().subscribe(listener);
        listener.subscription().request(1);
        assertThat(List.of(listener.heard.take(), listener.heard.take())).containsExactly(2L, ClosedException.class);
    }
}
