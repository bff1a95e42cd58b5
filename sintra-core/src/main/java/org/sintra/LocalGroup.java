package org.sintra;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.sintra.internal.api.Insides;
import org.sintra.internal.group.Durability;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.link.ListeningSocket;
import org.sintra.internal.wire.Limits;

/**
 * A whole group in this process, for trying things out and for tests: real nodes on free loopback ports, with fresh keys
 * and journals that never leave memory.
 */
public final class LocalGroup implements AutoCloseable {

    /** Nodes work before they are linked, so on a machine that is this slow the group is handed over as it is. */
    private static final Duration LINK_WAIT = Duration.ofSeconds(30);

    static {
        Insides.register(LocalGroup.class, ClientKeys.class, group -> group.client);
    }

    private final List<Node> nodes;
    private final ClientKeys client;

    private LocalGroup(List<Node> nodes, ClientKeys client) {
        this.client = client;
        this.nodes = nodes;
    }

    /**
     * Starts and links 1 to 64 nodes, which tolerate as many faults as their number allows.
     *
     * @throws UncheckedIOException if there are no loopback ports to be had
     */
    public static LocalGroup start(int parties) {
        return start(parties, false);
    }

    /** Like {@link #start}, for a group that has the signing service's key. Making that takes a second or more. */
    public static LocalGroup startWithSigningKey(int parties) {
        return start(parties, true);
    }

    private static LocalGroup start(int parties, boolean hasSigningKey) {
        checkArgument(
                parties >= 1 && parties <= Limits.MAX_PARTIES,
                "a group has 1 to %s parties, not %s",
                Limits.MAX_PARTIES,
                parties);
        List<ServerSocketChannel> sockets = ListeningSocket.bindFree(parties);
        List<Integer> ports =
                sockets.stream().map(socket -> socket.socket().getLocalPort()).toList();
        GroupSpec spec = GroupSpec.loopback("local", ports)
                .withDurability(Durability.MEMORY)
                .withSigning(hasSigningKey)
                .withClients(List.of("client"));
        Dealer.Deal dealing = Dealer.deal(spec, new SecureRandom(), (found, needed) -> {});
        List<Node> nodes = dealing.members().stream()
                .map(membership -> start(membership, sockets.get(membership.self())))
                .toList();
        nodes.forEach(node -> node.runtime.untilLinked(LINK_WAIT).join());
        return new LocalGroup(nodes, dealing.clients().get(0));
    }

    /** The number of nodes, closed ones included. */
    public int size() {
        return nodes.size();
    }

    /**
     * One of the nodes. Close it to see how the others do without it.
     *
     * @throws IllegalArgumentException unless the index is from 0 to n−1
     */
    public Node node(int index) {
        return nodes.get(nodes.get(0).group().checkParty(index));
    }

    /** All the nodes, by index. */
    public List<Node> nodes() {
        return nodes;
    }

    /** Stops all nodes at once. Any thread may call this, any number of times. */
    @Override
    public void close() {
        nodes.stream().map(node -> node.runtime.close(false)).toList().forEach(CompletableFuture::join);
    }

    private static Node start(Membership member, ServerSocketChannel socket) {
        try {
            return Node.start(member, Node.journalInMemory(), socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
