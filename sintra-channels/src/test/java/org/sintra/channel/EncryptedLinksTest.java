package org.sintra.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.Node;
import org.sintra.Protocol;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.link.ListeningSocket;

/** Two parties, whose every connection passes a wiretap. */
class EncryptedLinksTest {
    private static final String SECRET = "a message that nobody on the way may read";

    @TempDir
    Path dir;

    private final ExecutorService pool = Executors.newCachedThreadPool();
    private final List<Closeable> sockets = new CopyOnWriteArrayList<>();
    private final List<ByteArrayOutputStream> overheard = new CopyOnWriteArrayList<>();

    @AfterEach
    void closeTheWiretap() throws IOException {
        pool.shutdownNow();
        for (Closeable socket : sockets) {
            socket.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theWiretapReadsAMessageOnlyWithoutTls(boolean hasTls) throws Exception {
        List<PartySpec> parties = new ArrayList<>();
        List<ServerSocketChannel> reserved = ListeningSocket.bindFree(2);
        for (ServerSocketChannel socket : reserved) {
            int port = socket.socket().getLocalPort();
            parties.add(PartySpec.parse(
                    "party-" + parties.size(), "127.0.0.1:" + tapInFrontOf(port), Optional.of("127.0.0.1:" + port)));
        }
        KeyFolders.write(
                dir,
                Dealer.deal(
                        new GroupSpec("test", 0, true, ImmutableList.copyOf(parties)).withTls(hasTls),
                        new SecureRandom()));
        for (ServerSocketChannel socket : reserved) {
            socket.close();
        }
        byte[] large = Arrays.copyOf(SECRET.getBytes(UTF_8), Protocol.MAX_PAYLOAD_BYTES);

        try (Node first = Node.open(dir.resolve("party-0"));
                Node second = Node.open(dir.resolve("party-1"))) {
            AtomicChannel sender = new AtomicChannel(first, "chat");
            AtomicChannel receiver = new AtomicChannel(second, "chat");
            sender.send(large);
            assertThat(receiver.receive()).isEqualTo(large);
            first.refresh().get();
            sender.send(large);
            assertThat(receiver.receive()).isEqualTo(large);
        }
        assertThat(overheard.stream()
                        .anyMatch(bytes ->
                                bytes.toString(StandardCharsets.ISO_8859_1).contains(SECRET)))
                .isEqualTo(!hasTls);
    }

    private int tapInFrontOf(int port) throws IOException {
        ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        sockets.add(listener);
        pool.execute(() -> {
            while (!listener.isClosed()) {
                try {
                    Socket caller = listener.accept();
                    sockets.add(caller);
                    join(caller, port);
                } catch (IOException closed) {
                    // The loop ends.
                }
            }
        });
        return listener.getLocalPort();
    }

    private void join(Socket caller, int port) throws IOException {
        try {
            Socket callee = new Socket(InetAddress.getLoopbackAddress(), port);
            sockets.add(callee);
            pool.execute(() -> copy(caller, callee));
            pool.execute(() -> copy(callee, caller));
        } catch (IOException | RejectedExecutionException notUp) {
            caller.close();
        }
    }

    private void copy(Socket from, Socket to) {
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        overheard.add(record);
        byte[] buffer = new byte[1 << 16];
        try (to) {
            for (int count = from.getInputStream().read(buffer);
                    count > 0;
                    count = from.getInputStream().read(buffer)) {
                record.write(buffer, 0, count);
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException hungUp) {
            // Both are closed now.
        }
    }
}
