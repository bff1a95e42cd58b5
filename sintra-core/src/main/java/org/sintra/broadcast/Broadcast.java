package org.sintra.broadcast;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.Protocol;
import org.sintra.internal.api.Insides;
import org.sintra.internal.api.Payloads;
import org.sintra.internal.api.Result;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Bytes;

/**
 * Spreads one payload from one sender. If the sender is honest, every honest party receives its payload; what holds for
 * a faulty sender depends on the kind of broadcast. The protocol id is {@code basepid + "." + sender}.
 */
public abstract sealed class Broadcast extends Protocol permits ReliableBroadcast, ConsistentBroadcast {
    final Result<Bytes> payload = new Result<>(handle());

    private final AtomicBoolean hasSent = new AtomicBoolean();
    private final AtomicBoolean hasReceived = new AtomicBoolean();

    Broadcast(Node node, String basepid, int sender) {
        super(node, idOf(node, basepid, sender));
    }

    /** The index of the party that sends. */
    public final int getSender() {
        return handle().id().sender();
    }

    /**
     * Starts the broadcast, without blocking. A message that was sent before a restart stands, and this one is then
     * ignored.
     *
     * @throws IllegalArgumentException if the message is over {@link #MAX_PAYLOAD_BYTES}
     * @throws IllegalStateException if this party is not the sender, has sent through this object, or has lost its
     *     journal
     * @throws ClosedException if the instance was aborted or the node has closed
     */
    public final void send(byte[] message) {
        checkState(handle().self() == getSender(), "only party %s can send in %s", getSender(), this);
        Bytes copy = Payloads.copyOf(message, "message");
        payload.checkNotEnded();
        checkState(!handle().startsMute(), "this party has lost its journal, so it can only listen in %s", this);
        checkState(!hasSent.getAndSet(true), "%s has sent its message", this);
        start(copy);
    }

    /**
     * Waits for the payload, and returns it once.
     *
     * @throws IllegalStateException if it has been received before
     * @throws ClosedException if the instance is aborted or the node closes first
     */
    public final byte[] receive() throws InterruptedException {
        return once(payload.await());
    }

    /** Like {@link #receive()}, with a limit on the wait. The broadcast goes on after a time-out. */
    public final byte[] receive(Duration timeout) throws InterruptedException, TimeoutException {
        return once(payload.await(timeout));
    }

    /** The payload, when it comes. This does not use up the one call of {@link #receive()}. */
    public final CompletableFuture<byte[]> receiveAsync() {
        return payload.future(Bytes::toArray);
    }

    /** Whether {@link #receive()} would return at once. */
    public final boolean canReceive() {
        return payload.isPresent() && !hasReceived.get();
    }

    final Handle handle() {
        return Insides.of(this, Handle.class);
    }

    abstract void start(Bytes message);

    private static InstanceId idOf(Node node, String basepid, int sender) {
        int parties = node.group().size();
        checkArgument(
                sender >= 0 && sender < parties,
                "the group's parties are 0 to %s; there is no party %s",
                parties - 1,
                sender);
        return new InstanceId(basepid, sender);
    }

    private byte[] once(Bytes delivered) {
        checkState(!hasReceived.getAndSet(true), "the message of %s has been received", this);
        return delivered.toArray();
    }
}
