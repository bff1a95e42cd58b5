package org.sintra;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.sintra.internal.api.Insides;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PartyFolder;
import org.sintra.internal.keys.PartyJournal;
import org.sintra.internal.keys.Passphrase;
import org.sintra.internal.keys.Proposal;
import org.sintra.internal.keys.Vault;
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

    private Node(NodeRuntime runtime) {
        this.runtime = runtime;
    }

    /** A party whose keys do not outlive this process. */
    static Node start(Membership member, Journal journal, ServerSocketChannel socket) throws IOException {
        PartySpec own = member.group().spec().parties().get(member.self());
        return admitted(NodeRuntime.start(member.group(), member.secrets(), own, Vault.NOWHERE, journal, socket));
    }

    /**
     * Starts the party whose folder the dealer wrote. It does not wait for its peers, which may start in any order. On the folder of a newcomer,
     * it does wait until the group has let that in, and gives up with an {@link InterruptedIOException} if it is interrupted.
     *
     * @throws IOException with one line that names the cause and the place, such as a damaged key or a port in use
     */
    public static Node open(Path partyFolder) throws IOException {
        return open(partyFolder, KeyFolders.read(partyFolder, Optional.empty()));
    }

    /**
     * Starts a party whose keys are locked with a passphrase. Unlocking takes 64 MiB of heap for a moment. The array is
     * neither kept nor changed. If the keys are not locked, the party starts and a warning is logged.
     *
     * @throws IOException as {@link #open(Path)} does, or if the passphrase is wrong
     * @throws IllegalArgumentException if the passphrase is empty, longer than 1,000 bytes, or not one line of text
     */
    public static Node open(Path partyFolder, char[] passphrase) throws IOException {
        return open(partyFolder, KeyFolders.read(partyFolder, Optional.of(Passphrase.of(passphrase))));
    }

    private static Node open(Path path, PartyFolder folder) throws IOException {
        Journal journal =
                PartyJournal.open(path, folder.secrets(), folder.spec().durability());
        NodeRuntime runtime;
        try {
            folder.vault().eraseLeftovers();
            runtime = NodeRuntime.start(
                    folder.group(),
                    folder.secrets(),
                    folder.own(),
                    folder.vault(),
                    journal,
                    TcpNetwork.bind(folder.own().listen()));
        } catch (IOException | RuntimeException e) {
            journal.close();
            throw e;
        }
        return admitted(runtime);
    }

    private static Node admitted(NodeRuntime runtime) throws IOException {
        CompletableFuture<Optional<String>> admission = runtime.whenAdmitted();
        try {
            Optional<String> failure = runtime.isNewcomer() ? admission.get() : admission.join();
            if (failure.isPresent()) {
                throw new IOException(failure.get());
            }
            return new Node(runtime);
        } catch (InterruptedException | ExecutionException e) {
            runtime.close(false).join();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted before the group had let this newcomer in");
        }
    }

    static Journal journalInMemory() {
        return Journal.on(new MemoryDisk(), new SecureRandom(), Optional.empty());
    }

    /** The group in the epoch that this party is in, or was in last. */
    public Group group() {
        return new Group(runtime.membership().group());
    }

    /**
     * Asks for new keys among the same parties, which they make once t+1 of them have asked. The wish outlives a restart. Every open
     * instance goes on after a short pause.
     *
     * @return the group in a later epoch, once this party is in that and has erased its old secrets. The future fails with {@link
     *     ClosedException} if the node closes first, and with {@link IllegalStateException} if the party has left the group
     */
    public CompletableFuture<Group> refresh() {
        return runtime.wish(Order.Wish.REFRESH, ClosedException::new).thenApply(Group::new);
    }

    /**
     * Approves a change of membership, which is carried out once n−t parties have approved the same and its newcomers are up. The
     * approval outlives a restart, and replaces any earlier one from the next epoch on.
     *
     * @param newGroupFile lists the new parties, and the newcomers with their keys
     * @return the new group. The future fails as that of {@link #refresh} does, or if another change is carried out first
     * @throws IOException with one line that names what is wrong with the file
     */
    public CompletableFuture<Group> approve(Path newGroupFile) throws IOException {
        Proposal change = Proposal.read(newGroupFile, runtime.epochs().latest());
        if (change.isCarriedOutIn(runtime.membership().group().keys().lineage())) {
            return CompletableFuture.completedFuture(group());
        }
        return runtime.wish(Order.Wish.approve(change), ClosedException::new).thenApply(Group::new);
    }

    /** This party's number in its {@link #group}. It can differ after a change of membership. */
    public int index() {
        return runtime.membership().self();
    }

    /** How its links and channels stand now. It waits for a turn of the node's own thread, and also works once the node has closed. */
    public NodeStatus status() {
        return new NodeStatus(runtime.outlook());
    }

    /**
     * Adds a listener for peers' faults, which is called on a callback thread. It hears of up to ten faults of each peer
     * in a minute, from now on; {@link #status} counts them all.
     */
    public void onFault(Consumer<Fault> listener) {
        requireNonNull(listener);
        runtime.faults().addListener((party, name, what) -> listener.accept(new Fault(party, name, what)));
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
        return runtime.membership().name() + " of " + group();
    }
}
