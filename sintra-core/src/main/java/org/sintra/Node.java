package org.sintra;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.internal.api.Insides;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PartyJournal;
import org.sintra.internal.keys.Passphrase;
import org.sintra.internal.link.TcpNetwork;
import org.sintra.internal.node.NodeRuntime;

/**
 * One party of a group. It listens on its address, keeps links to its peers whenever they can be reached, and runs any
 * number of protocol instances on a few threads. It keeps the JVM alive until it is closed.
 *
 * <pre>{@code
 * try (Node node = Node.open(Path.of("group/zurich"))) {
 *     AtomicChannel orders = new AtomicChannel(node, "orders");
 *     orders.send("buy 10".getBytes(UTF_8));
 *     byte[] next = orders.receive();
 * }
 * }</pre>
 *
 * <p>All that a party says is in its journal first. It may be killed at any instant: opened again on the same folder, it
 * goes on with every instance that the application opens again, and never contradicts itself.
 */
public final class Node implements AutoCloseable {
    static {
        Insides.register(Node.class, NodeRuntime.class, node -> node.runtime);
    }

    final NodeRuntime runtime;
    private final Group group;

    Node(Membership membership, Journal journal, ServerSocketChannel socket) {
        this.runtime = NodeRuntime.start(membership, journal, socket);
        this.group = new Group(membership.group());
    }

    /**
     * Starts the party whose folder the dealer wrote. It does not wait for its peers, which may start in any order.
     *
     * @throws IOException with one line that names the cause and the place, such as a damaged key or a port in use
     */
    public static Node open(Path partyFolder) throws IOException {
        return open(partyFolder, KeyFolders.readParty(partyFolder));
    }

    /**
     * Starts a party whose keys are locked with a passphrase. Unlocking takes 64 MiB of heap for a moment. The array is
     * neither kept nor changed. If the keys are not locked, the party starts and a warning is logged.
     *
     * @throws IOException as {@link #open(Path)} does, or if the passphrase is wrong
     * @throws IllegalArgumentException if the passphrase is empty, longer than 1,000 bytes, or not one line of text
     */
    public static Node open(Path partyFolder, char[] passphrase) throws IOException {
        return open(partyFolder, KeyFolders.readParty(partyFolder, Optional.of(Passphrase.of(passphrase))));
    }

    private static Node open(Path partyFolder, Membership membership) throws IOException {
        PartySpec party = membership.group().spec().parties().get(membership.self());
        Journal journal = PartyJournal.open(partyFolder, membership);
        try {
            return new Node(membership, journal, TcpNetwork.bind(party.listen()));
        } catch (IOException | RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    static Journal journalInMemory() {
        return Journal.on(new MemoryDisk(), new SecureRandom(), Optional.empty());
    }

    public Group group() {
        return group;
    }

    /** This party's number in its group. */
    public int index() {
        return runtime.membership().self();
    }

    public NodeStatus status() {
        return new NodeStatus(group, runtime.peers(), runtime.isRunning());
    }

    /**
     * Adds a listener for peers' faults, which is called on a callback thread. It hears of up to ten faults of each peer
     * in a minute, from now on; {@link #status} counts them all.
     */
    public void onFault(Consumer<Fault> listener) {
        requireNonNull(listener);
        runtime.faults().addListener((party, what) -> listener.accept(new Fault(party, group.partyName(party), what)));
    }

    /**
     * Lets the peers take what they still need from this node, and then stops it: up to two seconds for the protocols,
     * and three more for what is queued on the links. Calls that are blocked on it throw {@link ClosedException}; results
     * that had arrived can still be read. Any thread may call this, any number of times.
     */
    @Override
    public void close() {
        runtime.close(true).join();
    }

    @Override
    public String toString() {
        return group.partyName(index()) + " of " + group;
    }
}
