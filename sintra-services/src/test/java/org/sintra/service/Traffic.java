package org.sintra.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Channel;
import org.sintra.channel.Delivery;
import org.sintra.channel.GapException;

/** Every party sends its name and a count on one channel without pause, and each reader checks that none is lost or repeated. */
final class Traffic {
    private static final String LAST = "last";

    private final Map<String, Station> stations = new ConcurrentHashMap<>();
    private final Function<Node, Channel> opener;
    private volatile boolean isOver;

    Traffic(List<Node> nodes, Function<Node, Channel> opener) {
        this.opener = opener;
        nodes.forEach(this::add);
    }

    /** A newcomer reads from where its term began. */
    void add(Node node) {
        Station station = new Station(node, opener.apply(node));
        stations.put(station.name, station);
    }

    /** Stops the senders, and waits until these parties have read all that they sent. On an atomic channel they must agree on it. */
    void finish(List<String> names) throws Exception {
        isOver = true;
        Map<Long, String> agreed = new HashMap<>();
        for (String name : names) {
            Station station = stations.get(name);
            station.sending.get();
            for (String sender : names) {
                CompletableFuture.anyOf(station.lastOf(sender), station.reading).get();
                assertThat(station.lastOf(sender)).isDone();
            }
            if (station.channel instanceof AtomicChannel) {
                station.read.forEach((position, text) -> assertThat(agreed.computeIfAbsent(position, unused -> text))
                        .isEqualTo(text));
            }
        }
    }

    /** For a party that has left: its channel has closed, and the reader has had every message that the party's calls had taken. */
    void checkNothingLostOf(String leaver, String reader) throws Exception {
        stations.get(leaver).sending.get();
        stations.get(leaver).reading.get();
        assertThat(stations.get(reader).next.get(leaver)).isEqualTo(stations.get(leaver).sent);
    }

    private final class Station {
        final Node node;
        final String name;
        final Channel channel;
        final Map<String, Long> next = new ConcurrentHashMap<>();
        final Map<Long, String> read = new ConcurrentHashMap<>();
        final Map<String, CompletableFuture<Boolean>> lasts = new ConcurrentHashMap<>();
        final Future<?> sending;
        final CompletableFuture<?> reading;
        long sent;

        Station(Node node, Channel channel) {
            this.node = node;
            this.name = node.group().partyName(node.index());
            this.channel = channel;
            this.sending = inThread(this::send);
            this.reading = inThread(this::read);
        }

        CompletableFuture<Boolean> lastOf(String sender) {
            return lasts.computeIfAbsent(sender, unused -> new CompletableFuture<>());
        }

        /** A few are under way at any time. */
        private void send() throws Exception {
            Deque<CompletableFuture<Long>> underWay = new ArrayDeque<>();
            while (!isOver) {
                underWay.add(channel.sendAsync(Tally.bytes(name + " " + sent)));
                if (underWay.getLast().isCompletedExceptionally()) {
                    return;
                }
                sent++;
                if (underWay.size() == 4) {
                    underWay.removeFirst().get();
                }
            }
            channel.send(Tally.bytes(LAST));
        }

        private void read() throws InterruptedException {
            boolean isNewcomer = !Estate.FOUNDERS.contains(name);
            try {
                if (isNewcomer) {
                    channel.seek(catchThrowableOfType(GapException.class, channel::receive)
                            .nextAvailable());
                }
                while (true) {
                    Delivery delivery = channel.receiveDelivery();
                    String sender = node.group().at(delivery.term()).partyName(delivery.sender());
                    String text = new String(delivery.payload(), UTF_8);
                    assertThat(delivery.sequence())
                            .isEqualTo(next.getOrDefault(sender, isNewcomer ? delivery.sequence() : 0));
                    assertThat(text).isIn(sender + " " + delivery.sequence(), LAST);
                    next.put(sender, delivery.sequence() + 1);
                    read.put(delivery.position(), text);
                    if (text.equals(LAST)) {
                        lastOf(sender).complete(true);
                    }
                }
            } catch (ClosedException e) {
                // The party has left, or the test is over.
            }
        }
    }

    private static CompletableFuture<?> inThread(org.junit.jupiter.api.function.Executable task) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        new Thread(() -> {
                    try {
                        task.execute();
                        done.complete(true);
                    } catch (Throwable e) {
                        done.completeExceptionally(e);
                    }
                })
                .start();
        return done;
    }
}
