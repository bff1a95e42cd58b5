package org.sintra.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Node;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;

class StrangersTest {
    /** Twice the seats that a node has for callers who have proved nothing. */
    private static final int HELD_CONNECTIONS = 512;

    /** Silence, another protocol, the start of a hello, and a hello of another version. */
    private static final List<String> OPENINGS =
            List.of("", "GET / HTTP/1.1\r\n\r\n", "SINTRA\0\1\1\0", "SINTRA\0\2\1\0");

    private final List<ServerSocket> reservations = new ArrayList<>();
    private final CountDownLatch isFlooded = new CountDownLatch(2 * HELD_CONNECTIONS);
    private final AtomicBoolean isOver = new AtomicBoolean();

    @TempDir
    Path dir;

    /** Party 3 stays down, so nothing is ordered unless both of the others get a call through to party 0. */
    @Test
    void partiesLinkAndOrderWhileStrangersFloodAPort() throws Exception {
        int floodedPort = deal().get(0);
        try (Node flooded = open(0)) {
            CompletableFuture<Void> flood =
                    CompletableFuture.runAsync(() -> flood(floodedPort), task -> new Thread(task).start());
            isFlooded.await();
            try (Node second = open(1);
                    Node third = open(2)) {
                List<AtomicChannel> channels = Stream.of(flooded, second, third)
                        .map(node -> new AtomicChannel(node, "orders"))
                        .toList();
                for (AtomicChannel sender : channels) {
                    byte[] message = ("from " + channels.indexOf(sender)).getBytes(UTF_8);
                    sender.send(message);
                    for (AtomicChannel receiver : channels) {
                        assertThat(receiver.receive()).isEqualTo(message);
                    }
                }
                // Short messages need only one of a pair's two connections, so the other may still be on its way.
                while (!flooded.status().hasQuorum()) {
                    assertThat(Thread.interrupted())
                            .as("the test has timed out")
                            .isFalse();
                }
                assertThat(flood).isNotDone();
                assertThat(flooded.status().peers()).allMatch(peer -> peer.faults() == 0);
            } finally {
                isOver.set(true);
                flood.get();
            }
        }
    }

    @AfterEach
    void freePorts() throws IOException {
        for (ServerSocket reservation : reservations) {
            reservation.close();
        }
    }

    private void flood(int port) {
        Deque<Socket> held = new ArrayDeque<>();
        try {
            for (int call = 0; !isOver.get(); call++) {
                Socket stranger = new Socket(InetAddress.getLoopbackAddress(), port);
                held.add(stranger);
                // A reset leaves no port waiting, so the flood cannot use them up.
                stranger.setSoLinger(true, 0);
                stranger.getOutputStream()
                        .write(OPENINGS.get(call % OPENINGS.size()).getBytes(UTF_8));
                if (held.size() > HELD_CONNECTIONS) {
                    held.remove().close();
                }
                isFlooded.countDown();
            }
            for (Socket stranger : held) {
                stranger.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Integer> deal() throws IOException {
        while (reservations.size() < 4) {
            reservations.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        }
        List<Integer> ports =
                reservations.stream().map(ServerSocket::getLocalPort).toList();
        KeyFolders.write(dir, Dealer.deal(GroupSpec.loopback("test", ports), new SecureRandom()));
        return ports;
    }

    private Node open(int party) throws IOException {
        reservations.get(party).close();
        return Node.open(dir.resolve("party-" + party));
    }
}
