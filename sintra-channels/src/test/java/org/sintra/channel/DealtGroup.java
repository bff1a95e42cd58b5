package org.sintra.channel;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.sintra.Node;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.PartyJournal;

/** Parties with dealt folders and real journals, which a test stops and starts. */
final class DealtGroup implements AutoCloseable {
    /** Below the range of ephemeral ports, so that no outgoing connection takes the port of a stopped party. */
    private static final int FIRST_PORT =
            20_000 + (int) (ProcessHandle.current().pid() % 1000) * 10;

    private final Path dir;
    private final Map<Integer, Node> running = new TreeMap<>();

    DealtGroup(Path dir, int parties, long retentionBytes) throws IOException {
        this(dir, parties, spec -> spec.withRetentionBytes(retentionBytes));
    }

    DealtGroup(Path dir, int parties, UnaryOperator<GroupSpec> settings) throws IOException {
        this.dir = dir;
        List<Integer> ports = IntStream.range(FIRST_PORT, 32_768)
                .filter(DealtGroup::isFree)
                .limit(parties)
                .boxed()
                .toList();
        KeyFolders.write(dir, Dealer.deal(settings.apply(GroupSpec.loopback("test", ports)), new SecureRandom()));
    }

    Path folder(int party) {
        return dir.resolve("party-" + party);
    }

    Node node(int party) {
        return requireNonNull(running.get(party));
    }

    List<Node> start(int... parties) throws IOException {
        for (int party : parties) {
            running.put(party, Node.open(folder(party)));
        }
        return Arrays.stream(parties).mapToObj(this::node).toList();
    }

    /** As {@code sintra rejoin} does, for a party that is stopped. */
    void loseJournal(int party) throws IOException {
        PartyJournal.rejoin(
                folder(party), KeyFolders.readParty(folder(party)), List.of(), List.of(), new SecureRandom());
    }

    /** Closes them side by side, since each may linger for its peers. */
    void stop(int... parties) {
        Arrays.stream(parties)
                .mapToObj(party ->
                        CompletableFuture.runAsync(running.remove(party)::close, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Override
    public void close() {
        stop(Ints.toArray(running.keySet()));
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException inUse) {
            return false;
        }
    }
}
