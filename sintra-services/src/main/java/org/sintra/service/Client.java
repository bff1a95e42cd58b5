package org.sintra.service;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.sintra.LocalGroup;
import org.sintra.internal.api.Insides;
import org.sintra.internal.group.Names;
import org.sintra.internal.keys.ClientFolders;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.service.internal.client.Stub;
import org.sintra.service.internal.driver.ClientDriver;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.ServiceLimits;

/**
 * Calls a replicated service from a program that need not be a member of the group. It is thread-safe, and made to be shared:
 * all requests that are ready together go under one signature.
 *
 * <p>A result is one that t+1 parties have sent, so no t of them can forge it. A party that is slow or dead is passed over.
 * Each request is applied at most once, whatever is restarted meanwhile, and one client object's commands and queries are
 * applied in the order of the calls. Any number of processes may use one client's folder. It follows the group through refreshes and changes
 * of membership, and stores what it learns there.
 *
 * <p>Every call has a deadline, which is 30 s unless it is given. Without a result it ends in a {@link RequestException},
 * whose class tells whether the request was applied. While 2,048 requests or 4 MiB are under way, <b>all</b> calls wait for
 * room, the asynchronous ones too. Interrupting a call or cancelling its future does not withdraw the request.
 */
public final class Client implements AutoCloseable {
    /** The size limit for a command, a query or a result: 1,000 KiB. */
    public static final int MAX_PAYLOAD_BYTES = ServiceLimits.MAX_PAYLOAD_BYTES;

    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    private final Realm realm;
    private final Calls calls;

    private Client(ClientKeys keys, String serviceId, Consumer<PublicGroup> whenFollowed) {
        this.realm = new Realm(keys.group(), serviceId);
        this.calls = new Calls(new ClientDriver(keys, realm, whenFollowed));
    }

    /**
     * Opens a client on the folder that the dealer or {@link #create} wrote. It does not wait for the parties.
     *
     * @throws IOException with one line that names the cause and the place
     */
    public static Client open(Path clientFolder, String serviceId) throws IOException {
        return new Client(
                ClientFolders.read(clientFolder), serviceId, later -> ClientFolders.remember(clientFolder, later));
    }

    /** Opens the one client that a local group admits, whose name is {@code client}. */
    public static Client open(LocalGroup group, String serviceId) {
        return new Client(Insides.of(group, ClientKeys.class), serviceId, later -> {});
    }

    /**
     * Makes the folder of a client that the dealer did not know, from the group's public folder.
     *
     * @return its public key, which t+1 parties must {@linkplain ReplicatedService#admit admit} under this name
     * @throws IOException with one line that names the cause and the place. No folder is ever replaced
     */
    public static String create(Path publicFolder, String name, Path clientFolder) throws IOException {
        ClientKeys keys =
                ClientKeys.generate(KeyFolders.readPublic(publicFolder), Names.client(name), new SecureRandom());
        ClientFolders.write(clientFolder, keys);
        return Key.of(keys.key().verifyingKey()).toString();
    }

    /**
     * Has a command applied, and returns its result.
     *
     * @throws RequestException if there is no result
     * @throws IllegalArgumentException if the command is over {@link #MAX_PAYLOAD_BYTES}
     */
    public byte[] invoke(byte[] command) throws InterruptedException {
        return invoke(command, DEFAULT_TIMEOUT);
    }

    /** Like {@link #invoke(byte[])}, with a deadline of its own. */
    public byte[] invoke(byte[] command, Duration timeout) throws InterruptedException {
        return calls.await(Calls.Way.COMMAND, command, timeout);
    }

    /** Like {@link #invoke(byte[])}, but waits only for room. The future completes on a thread of this client's. */
    public CompletableFuture<byte[]> invokeAsync(byte[] command) {
        return invokeAsync(command, DEFAULT_TIMEOUT);
    }

    /** Like {@link #invokeAsync(byte[])}, with a deadline of its own. */
    public CompletableFuture<byte[]> invokeAsync(byte[] command, Duration timeout) {
        return calls.future(Calls.Way.COMMAND, command, timeout);
    }

    /**
     * Makes a ticket for one command. It waits until n−t parties have been reached.
     *
     * @throws NotAppliedException if they are not reached within 30 s
     */
    public Ticket newTicket() throws InterruptedException {
        return newTicket(DEFAULT_TIMEOUT);
    }

    /** Like {@link #newTicket()}, with a deadline of its own. */
    public Ticket newTicket(Duration timeout) throws InterruptedException {
        return new Ticket(realm, calls.newTicket(timeout));
    }

    /**
     * Like {@link #invoke(byte[])}, but if a command has been applied under this ticket, it returns that one's result. It
     * keeps no order with other calls.
     *
     * @throws IllegalArgumentException also if the ticket is another service's
     */
    public byte[] invoke(Ticket ticket, byte[] command) throws InterruptedException {
        return invoke(ticket, command, DEFAULT_TIMEOUT);
    }

    /** Like {@link #invoke(Ticket, byte[])}, with a deadline of its own. */
    public byte[] invoke(Ticket ticket, byte[] command, Duration timeout) throws InterruptedException {
        Stub stub = ticket.stubFor(realm);
        return calls.await(Calls.Way.withTicket(stub), command, timeout);
    }

    /** Like {@link #invoke(Ticket, byte[])}, but waits only for room. */
    public CompletableFuture<byte[]> invokeAsync(Ticket ticket, byte[] command) {
        return invokeAsync(ticket, command, DEFAULT_TIMEOUT);
    }

    /** Like {@link #invokeAsync(Ticket, byte[])}, with a deadline of its own. */
    public CompletableFuture<byte[]> invokeAsync(Ticket ticket, byte[] command, Duration timeout) {
        Stub stub = ticket.stubFor(realm);
        return calls.future(Calls.Way.withTicket(stub), command, timeout);
    }

    /** A linearizable read: the answer reflects every command that anyone has had a result of. It costs as much as a command. */
    public byte[] query(byte[] query) throws InterruptedException {
        return query(query, DEFAULT_TIMEOUT);
    }

    /** Like {@link #query(byte[])}, with a deadline of its own. */
    public byte[] query(byte[] query, Duration timeout) throws InterruptedException {
        return calls.await(Calls.Way.QUERY, query, timeout);
    }

    /** Like {@link #query(byte[])}, but waits only for room. */
    public CompletableFuture<byte[]> queryAsync(byte[] query) {
        return queryAsync(query, DEFAULT_TIMEOUT);
    }

    /** Like {@link #queryAsync(byte[])}, with a deadline of its own. */
    public CompletableFuture<byte[]> queryAsync(byte[] query, Duration timeout) {
        return calls.future(Calls.Way.QUERY, query, timeout);
    }

    /**
     * A read in one round trip, which is not ordered. The answer comes from a state that an honest replica was in, and
     * reflects every command that this object has had a result of. It <b>may miss other clients' commands</b>, even
     * some that an earlier such read has seen. Even on a secure service, the parties see the query at once. If t+1 of them do
     * not answer alike, it is ordered after all.
     */
    public byte[] queryPossiblyStale(byte[] query) throws InterruptedException {
        return queryPossiblyStale(query, DEFAULT_TIMEOUT);
    }

    /** Like {@link #queryPossiblyStale(byte[])}, with a deadline of its own. */
    public byte[] queryPossiblyStale(byte[] query, Duration timeout) throws InterruptedException {
        return calls.await(Calls.Way.PEEK, query, timeout);
    }

    /** Like {@link #queryPossiblyStale(byte[])}, but waits only for room. */
    public CompletableFuture<byte[]> queryPossiblyStaleAsync(byte[] query) {
        return queryPossiblyStaleAsync(query, DEFAULT_TIMEOUT);
    }

    /** Like {@link #queryPossiblyStaleAsync(byte[])}, with a deadline of its own. */
    public CompletableFuture<byte[]> queryPossiblyStaleAsync(byte[] query, Duration timeout) {
        return calls.future(Calls.Way.PEEK, query, timeout);
    }

    /** Ends the calls under way, each with what is known of it, and hangs up. Any thread may call this, any number of times. */
    @Override
    public void close() {
        calls.close();
    }

    @Override
    public String toString() {
        return "client of the " + realm;
    }
}
