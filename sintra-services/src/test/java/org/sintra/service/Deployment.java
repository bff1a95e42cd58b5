package org.sintra.service;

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
import java.util.stream.IntStream;
import org.sintra.Node;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;

/** Four parties with dealt folders, each running a {@link Tally}, and the clients alice and bob. */
public final class Deployment implements AutoCloseable {
    public static final String ID = "tally";

    /** Below the range of ephemeral ports, so that no outgoing connection takes the port of a stopped party. */
    private static final int FIRST_PORT =
            20_000 + (int) (ProcessHandle.current().pid() % 1000) * 10;

    record Party(Node node, ReplicatedService service, Tally machine) {}

    private final Path dir;
    private final boolean isSecure;
    private final Map<Integer, Party> running = new TreeMap<>();

    public Deployment(Path dir, boolean isSecure) throws IOException {
        this.dir = dir;
        this.isSecure = isSecure;
        List<Integer> ports = freePorts().limit(4).boxed().toList();
        GroupSpec spec =
                GroupSpec.loopback("test", ports).withRetentionBytes(1 << 20).withClients(List.of("alice", "bob"));
        KeyFolders.write(dir, Dealer.deal(spec, new SecureRandom(), (found, needed) -> {}), Map.of());
    }

    public Client client(String name) throws IOException {
        return Client.open(dir.resolve(name), ID);
    }

    public void start(int... parties) throws IOException {
        for (int party : parties) {
            Node node = Node.open(folder(party));
            Tally machine = new Tally();
            running.put(
                    party,
                    new Party(
                            node,
                            isSecure
                                    ? ReplicatedService.startSecure(node, ID, machine)
                                    : ReplicatedService.start(node, ID, machine),
                            machine));
        }
    }

    Party party(int party) {
        return running.get(party);
    }

    Path folder(int party) {
        return dir.resolve("party-" + party);
    }

    /** Side by side, since each may linger for its peers. */
    void stop(int... parties) {
        Arrays.stream(parties)
                .mapToObj(running::remove)
                .map(party -> CompletableFuture.runAsync(party.node()::close, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Override
    public void close() {
        stop(Ints.toArray(running.keySet()));
    }

    static IntStream freePorts() {
        return IntStream.range(FIRST_PORT, 32_768).filter(Deployment::isFree);
    }

    static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException inUse) {
            return false;
        }
    }
}
