package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.channel.Channels.PATIENCE;
import static org.sintra.channel.Channels.bytes;
import static org.sintra.channel.Channels.openAt;
import static org.sintra.channel.Channels.receive;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.Protocol;

class AtomicChannelTest {
    private final LocalGroup group = LocalGroup.start(4);

    @AfterEach
    void stop() {
        group.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 3})
    void allThatRunDeliverEveryMessageOnceInOneOrderThatKeepsEachSendersOwn(int running) throws Exception {
        group.nodes().subList(running, 4).forEach(Node::close);
        var parties = openAt(group.nodes().subList(0, running));
        int each = 1000;
        for (int i = 0; i < each; i++) {
            for (int sender = 0; sender < running; sender++) {
                assertThat(parties.get(sender).send(bytes(sender + ":" + i))).isEqualTo(i);
            }
        }

        List<Delivery> order = receive(parties.get(0), running * each);

        int[] counts = new int[running];
        for (int position = 0; position < order.size(); position++) {
            Delivery delivery = order.get(position);
            assertThat(delivery.position()).isEqualTo(position);
            assertThat(delivery.sequence()).isEqualTo(counts[delivery.sender()]++);
            assertThat(delivery.payload()).isEqualTo(bytes(delivery.sender() + ":" + delivery.sequence()));
        }
        for (Channel other : parties.subList(1, running)) {
            assertThat(receive(other, order.size())).isEqualTo(order);
        }
    }

    @Test
    void aLatecomerReadsFromThePositionThatItNamesAndCanGoBack() throws Exception {
        var parties = openAt(group.nodes().subList(0, 3));
        for (int i = 0; i < 6; i++) {
            parties.get(i % 3).sendAsync(bytes("slot " + i)).get();
        }
        List<Delivery> order = receive(parties.get(0), 6);
        assertThatThrownBy(() -> new AtomicChannel(group.node(3), "test", -1))
                .hasMessage("positions start at 0, so there is no position -1");

        var latecomer = new AtomicChannel(group.node(3), "test", 4);

        assertThat(receive(latecomer, 2)).isEqualTo(order.subList(4, 6));
        latecomer.seek(0);
        assertThat(receive(latecomer, 6)).isEqualTo(order);
    }

    @Test
    void messagesOfNoBytesUpToTheLimitArriveWhole() throws Exception {
        var parties = openAt(group.nodes());
        byte[] largest = new byte[Protocol.MAX_PAYLOAD_BYTES];
        new Random(1).nextBytes(largest);
        byte[] tooLarge = new byte[largest.length + 1];
        Channel sender = parties.get(2);

        assertThatThrownBy(() -> sender.send(tooLarge))
                .hasMessage("the message has 1048577 bytes, and the limit is 1048576");
        assertThatThrownBy(() -> sender.trySend(tooLarge)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> sender.sendAsync(tooLarge)).isInstanceOf(IllegalArgumentException.class);
        assertThat(sender.send(new byte[0])).isZero();
        sender.send(largest);

        for (Channel party : parties) {
            assertThat(party.receive()).isEmpty();
            assertThat(party.receive()).isEqualTo(largest);
        }
    }

    @Test
    void theCallerMayChangeItsArrays() throws Exception {
        Channel channel = openAt(group.nodes()).get(0);
        byte[] buffer = {1};
        channel.send(buffer);
        buffer[0] = 9;
        channel.receive()[0] = 9;
        channel.seek(0);
        Delivery again = channel.receiveDelivery();
        again.payload()[0] = 9;

        assertThat(again.payload()).containsExactly(1);
    }

    @Test
    void aReceiveThatTimesOutOrIsInterruptedTakesNothing() throws Exception {
        Channel channel = openAt(group.nodes()).get(0);
        assertThat(channel.canReceive()).isFalse();
        assertThatThrownBy(() -> channel.receive(Duration.ofMillis(1))).isInstanceOf(TimeoutException.class);
        Blocked reader = Blocked.in(channel::receive);
        reader.thread().interrupt();
        assertThat(reader.failure()).isInstanceOf(InterruptedException.class);

        assertThat(channel.sendAsync(bytes("one")).get()).isZero();

        assertThat(channel.canReceive()).isTrue();
        assertThat(channel.receive(Duration.ZERO)).isEqualTo(bytes("one"));
    }

    @Test
    void futuresThatTimeOutWhileMessagesArriveLoseNone() throws Exception {
        var parties = openAt(group.nodes());
        Random random = new Random(1);
        for (long expected = 0; expected < 100; expected++) {
            parties.get(1).send(bytes("message"));
            Delivery delivery = null;
            while (delivery == null) {
                delivery = parties.get(0)
                        .receiveAsync()
                        .orTimeout(random.nextInt(500), TimeUnit.MICROSECONDS)
                        .exceptionally(timedOut -> null)
                        .get();
            }
            assertThat(delivery.position()).isEqualTo(expected);
        }
    }

    @Test
    void futuresAndSubscribersAreCalledOnCallbackThreads() throws Exception {
        Channel first = new AtomicChannel(group.node(0), "test");
        BlockingQueue<String> threads = new LinkedBlockingQueue<>();
        var futures = List.of(first.sendAsync(bytes("one")), first.receiveAsync(), first.waitDoneAsync());
        for (CompletableFuture<?> future : futures) {
            var unused = future.thenRun(() -> threads.add(Thread.currentThread().getName()));
        }
        Listener listener = new Listener();
        first.deliveries().subscribe(listener);
        listener.subscription().request(5);
        first.send(bytes("two"));
        first.close();

        var others = openAt(group.nodes().subList(1, 4));
        receive(others.get(0), 2);
        others.get(0).close();

        assertThat(List.of(listener.heard.take(), listener.heard.take())).containsExactly(1L, "complete");
        assertThat(listener.threads).containsOnly("sintra-0-callback");
        assertThat(List.of(threads.take(), threads.take(), threads.take())).containsOnly("sintra-0-callback");
    }

    @Test
    void withoutAQuorumSendersAreHeldBackAndNothingIsLost() throws Exception {
        Channel sender = new AtomicChannel(group.node(0), "test");
        byte[] message = new byte[Protocol.MAX_PAYLOAD_BYTES / 2];
        // With its length, an eighth message does not fit into the window. Eight more fill the send buffer.
        int capacity = 7 + 8;
        for (int i = 0; i < capacity; i++) {
            sender.send(message, PATIENCE);
        }

        assertThat(sender.canSend()).isFalse();
        assertThat(sender.trySend(message)).isFalse();
        assertThatThrownBy(() -> sender.send(message, Duration.ofMillis(1))).isInstanceOf(TimeoutException.class);
        assertThatThrownBy(() -> sender.sendAsync(message).get()).hasCauseInstanceOf(RejectedExecutionException.class);
        Blocked blocked = Blocked.in(() -> sender.send(bytes("last")));

        Channel reader = openAt(group.nodes().subList(1, 4)).get(0);

        assertThat(blocked.outcome().get()).isEqualTo((long) capacity);
        assertThat(receive(reader, capacity + 1).get(capacity).payload()).isEqualTo(bytes("last"));
        assertThat(sender.canSend()).isTrue();
        assertThat(sender.trySend(message)).isTrue();
    }

    @Test
    void whatIsSentJustBeforeTheNodeClosesArrives() throws Exception {
        var parties = openAt(group.nodes());
        for (int i = 0; i < 1000; i++) {
            parties.get(0).send(bytes("message " + i));
        }

        group.node(0).close();

        for (Channel survivor : parties.subList(1, 4)) {
            assertThat(receive(survivor, 1000).get(999).payload()).isEqualTo(bytes("message 999"));
        }
    }
}
