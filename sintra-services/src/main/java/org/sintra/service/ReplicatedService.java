package org.sintra.service;

import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.internal.api.Insides;
import org.sintra.internal.group.Names;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.service.internal.driver.ReplicaDriver;
import org.sintra.service.internal.driver.Signer;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.replica.Logic;

/**
 * One party's replica of a service. The parties start theirs under one id, each with a new {@link StateMachine}, in any order.
 * It takes clients' calls on the party's own port, and runs until its node closes.
 *
 * <p>Started again after a crash, it restores the machine from its latest snapshot and the commands since. If those are
 * gone, it fetches a snapshot from the other parties. So does a newcomer, from the parties of the term before: one that has left goes on
 * serving its last snapshot. It is thread-safe.
 */
public final class ReplicatedService {
    private final ReplicaDriver driver;
    private final Executor callbacks;
    private final Queue<CompletableFuture<Boolean>> openVotes = new ConcurrentLinkedQueue<>();

    private ReplicatedService(
            Node node, String id, boolean isSecure, StateMachine machine, Map<String, PublicGroup> sites) {
        this(
                node,
                id,
                isSecure,
                new Logic(machine::apply, machine::query, machine::writeSnapshot, machine::readSnapshot),
                Signer.NONE,
                sites);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The future never fails.
    ReplicatedService(
            Node node, String id, boolean isSecure, Logic logic, Signer signer, Map<String, PublicGroup> sites) {
        this.driver = ReplicaDriver.start(node, id, isSecure, logic, signer, sites);
        this.callbacks = Insides.of(node, NodeRuntime.class).callbacks();
        driver.stopped().thenRunAsync(this::failOpenVotesIfStopped, callbacks);
    }

    /**
     * Starts a replica over an atomic channel with the same id. It does not wait for its peers.
     *
     * @throws IllegalStateException if the id is in use on this node, or was used for another kind of protocol
     * @throws java.io.UncheckedIOException if the journal is damaged
     */
    public static ReplicatedService start(Node node, String id, StateMachine machine) {
        return new ReplicatedService(node, id, false, machine, Map.of());
    }

    /** Like {@link #start}, over a secure channel: clients encrypt, and no party sees a request before it is ordered. */
    public static ReplicatedService startSecure(Node node, String id, StateMachine machine) {
        return new ReplicatedService(node, id, true, machine, Map.of());
    }

    /**
     * Like {@link #start}, for a service that several groups run together across a wide area. Every party of every site starts its replica with the same id and the same sites.
     * The machine knows a client as {@code SITE/NAME}.
     *
     * <p>It is safe while each site has at most its t faulty parties, and makes progress once a majority of the sites can talk in time.
     *
     * @throws IllegalArgumentException if the node's group is none of the sites
     * @throws IllegalStateException also if the id has been used on this node with other sites, or with none
     */
    public static ReplicatedService startAtSite(Node node, String id, StateMachine machine, Sites sites) {
        return new ReplicatedService(node, id, false, machine, sites.groups);
    }

    /**
     * Votes to admit a client, or to give it another key. That takes effect with the votes of t+1 parties.
     *
     * @param key what {@link Client#create} returned
     * @return whether it is in effect once this vote is counted. The future fails with {@link IllegalArgumentException} if
     *     another client has the key or there is no room, with {@link IllegalStateException} if the replica has to fetch a snapshot meanwhile, and with {@link ClosedException} if the replica stops first
     * @throws IllegalArgumentException if that is no name or no key
     */
    public CompletableFuture<Boolean> admit(String name, String key) {
        return cast(new Entry.Vote(Names.client(name), Optional.of(Key.parse(key))));
    }

    /** Like {@link #admit}, to shut a client out. For a name that is not admitted, it withdraws this party's vote. */
    public CompletableFuture<Boolean> revoke(String name) {
        return cast(new Entry.Vote(Names.client(name), Optional.empty()));
    }

    /** The names of the admitted clients, as far as this replica has come. The set does not change afterwards. */
    public Set<String> clients() {
        return driver.clients().keySet();
    }

    /**
     * Completes with the reason when the replica has stopped, and calls its state machine no more: because the node has
     * closed, its disk has failed, or its state differs from the other parties'.
     */
    public CompletableFuture<String> whenStopped() {
        return driver.stopped().thenApplyAsync(reason -> reason, callbacks);
    }

    private CompletableFuture<Boolean> cast(Entry.Vote vote) {
        CompletableFuture<Boolean> result = new CompletableFuture<>();
        openVotes.add(result);
        driver.cast(
                vote,
                standing -> callbacks.execute(() -> {
                    standing.problem()
                            .ifPresentOrElse(
                                    problem -> result.completeExceptionally(
                                            standing == Standing.UNKNOWN
                                                    ? new IllegalStateException(problem)
                                                    : new IllegalArgumentException(problem)),
                                    () -> result.complete(standing == Standing.IN_EFFECT));
                    openVotes.removeIf(CompletableFuture::isDone);
                }));
        failOpenVotesIfStopped();
        return result;
    }

    private void failOpenVotesIfStopped() {
        if (driver.stopped().isDone()) {
            openVotes.forEach(vote -> vote.completeExceptionally(
                    new ClosedException(driver.stopped().join())));
            openVotes.removeIf(CompletableFuture::isDone);
        }
    }
}
