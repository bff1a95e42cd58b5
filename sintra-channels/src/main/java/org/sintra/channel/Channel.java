package org.sintra.channel;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.Protocol;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.ChannelMachine;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.channel.internal.lane.Tap;
import org.sintra.internal.api.Insides;
import org.sintra.internal.api.Payloads;
import org.sintra.internal.api.Result;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.node.Handle;
import org.sintra.internal.wire.Bytes;

/**
 * A stream of messages to which every party can send, and which every party receives. Each sender's messages arrive
 * once each, in its own order. Whether all parties see one order, and so the same positions, depends on the kind.
 *
 * <p>A channel has one reading position: {@link #receive}, {@link #receiveAsync} and {@link #deliveries} all take from
 * it. A party whose reader is a whole retention behind stops delivering and voting until it has read on, and when more than t parties do so, the
 * senders block.
 *
 * <p>After a restart, the party goes on where it was. Positions never change, and the reader starts again from position
 * 0 or from one that it names.
 * It also goes on through a refresh of the keys, and through a change of membership. At a party that leaves, it then closes.
 *
 * <p>{@link #close} is a vote, not a release of resources, so a channel is not {@code AutoCloseable}. Once the channel has
 * closed, the node holds on to this object no longer, and opening the id again gives another reader.
 */
public abstract sealed class Channel extends Protocol permits AtomicChannel, ConsistentChannel, ReliableChannel {
    static {
        Insides.register(Channel.class, Tap.class, channel -> channel.tap);
    }

    final SendBuffer outgoing = new SendBuffer(ChannelLimits.SEND_BUFFER_BYTES, handle().callbacks(), this::wake);
    final Inbox inbox = new Inbox(ChannelLimits.UNREAD_BYTES, handle().callbacks(), this::wake, this::replay);

    final ChannelTap tap = new ChannelTap(inbox);
    private final Result<Boolean> done = new Result<>(handle());

    /** Null while the constructor runs. */
    private volatile Handle.@Nullable Inputs<? extends ChannelMachine> machine;

    /** The subclass goes on to {@link #start} its machine. */
    Channel(Node node, String pid, long position) {
        super(node, idFor(pid, position));
        handle().whenEnded(this::end);
        seek(position);
    }

    /**
     * Sends a copy of the message, waiting while the channel is congested.
     *
     * @return its {@linkplain Delivery#sequence() sequence number}
     * @throws IllegalArgumentException if it is over {@link #MAX_PAYLOAD_BYTES}
     * @throws ClosedException if this party has voted to close, or the channel or the node has ended
     */
    public final long send(byte[] message) throws InterruptedException {
        return outgoing.put(copyOf(message), Waiting.FOREVER);
    }

    /** Like {@link #send(byte[])}, with a limit on the wait. After a time-out the message has not been sent. */
    public final long send(byte[] message, Duration timeout) throws InterruptedException, TimeoutException {
        return sentWithin(timeout, outgoing.put(copyOf(message), Waiting.nanos(timeout)));
    }

    /** Like {@link #send(byte[])}, but if the channel is congested it sends nothing and returns false. */
    public final boolean trySend(byte[] message) {
        return outgoing.offer(copyOf(message)) != SendBuffer.FULL;
    }

    /**
     * Like {@link #trySend}, and tells when the message is durable: from then on every honest party will deliver it,
     * whatever becomes of this one. On a reliable or consistent channel, a party may yet close without it.
     *
     * @return the message's sequence number. It fails with {@link RejectedExecutionException} if the channel is
     *     congested and nothing was sent, and with {@link ClosedException} if this party has voted to close, or its
     *     channel ends first; the others may then still deliver a message that had left.
     */
    public final CompletableFuture<Long> sendAsync(byte[] message) {
        Bytes copy = copyOf(message);
        return ordering(() -> outgoing.offerAsync(copy));
    }

    /**
     * The sequence number of this party's next message. Just after a restart it tells how many of its earlier messages
     * were kept: those are delivered exactly once, and any later ones must be sent again. It waits only at a party that
     * has lost its journal and is not back yet.
     *
     * @throws ClosedException if such a party cannot come back, as on a reliable or consistent channel
     */
    public final long nextSequence() throws InterruptedException {
        return outgoing.nextSequence(Waiting.FOREVER);
    }

    /** Like {@link #nextSequence()}, with a limit on the wait. */
    public final long nextSequence(Duration timeout) throws InterruptedException, TimeoutException {
        long sequence = outgoing.nextSequence(Waiting.nanos(timeout));
        if (sequence == SendBuffer.FULL) {
            throw new TimeoutException("this party was not back in " + this + " within " + timeout);
        }
        return sequence;
    }

    /** Whether {@link #send(byte[])} would succeed at once. */
    public final boolean canSend() {
        return outgoing.hasRoom();
    }

    /**
     * Waits for the next message.
     *
     * @throws ClosedException if the channel or the node has ended, and every message has been received
     * @throws GapException if the next message is no longer kept
     */
    public final byte[] receive() throws InterruptedException {
        return receiveDelivery().takePayload();
    }

    /** Like {@link #receive()}, with a limit on the wait. */
    public final byte[] receive(Duration timeout) throws InterruptedException, TimeoutException {
        return receiveDelivery(timeout).takePayload();
    }

    /** Like {@link #receive()}, with the message's position and sender. */
    public final Delivery receiveDelivery() throws InterruptedException {
        return requireNonNull(inbox.take(Waiting.FOREVER));
    }

    /** Like {@link #receiveDelivery()}, with a limit on the wait. */
    public final Delivery receiveDelivery(Duration timeout) throws InterruptedException, TimeoutException {
        return receivedWithin(timeout, inbox.take(Waiting.nanos(timeout)));
    }

    /**
     * The next delivery, when it comes. The future takes no message if {@code cancel} returns true, or if {@code
     * orTimeout} fails it. It goes on waiting after a {@code get} that times out, and when a stage derived from it is
     * cancelled.
     */
    public final CompletableFuture<Delivery> receiveAsync() {
        return inbox.takeAsync();
    }

    /** Whether a message is waiting, or a gap in place of it. The message may yet have to be read from the journal. */
    public final boolean canReceive() {
        return inbox.hasNext();
    }

    /**
     * The deliveries from the reading position on, for one subscriber at a time. They complete when the channel has
     * closed, and fail with {@link GapException} at a gap and with {@link ClosedException} at any other end.
     */
    public final Flow.Publisher<Delivery> deliveries() {
        return subscriber -> DeliverySubscription.start(inbox, handle().callbacks(), subscriber);
    }

    /**
     * Moves the reading position: back, to replay what is still kept, or forward, even to a message yet to come.
     *
     * @throws GapException if that message has been pruned; the position then stays as it was. A gap that this party
     *     jumped over while catching up shows only at the next read.
     */
    public final void seek(long position) {
        inbox.seek(checkPosition(position));
    }

    /**
     * Votes to close the channel, after the messages that this party has sent. The channel closes once t+1 parties have
     * voted, and what the others have sent may be cut off: at the same position everywhere if the channel is atomic, and
     * otherwise at each party's own. From now on this
     * party cannot send, and its reader no longer holds the channel back: if that falls a whole retention behind, it meets a gap.
     */
    public final void close() {
        inbox.stopHoldingBack();
        outgoing.voteToClose("this party has voted to close " + this);
    }

    /** Votes to close, and waits until the channel has closed. Unread messages can be received afterwards. */
    public final void closeWait() throws InterruptedException {
        close();
        waitDone();
    }

    /** Like {@link #closeWait()}, with a limit on the wait. The vote stands after a time-out. */
    public final void closeWait(Duration timeout) throws InterruptedException, TimeoutException {
        requireNonNull(timeout);
        close();
        waitDone(timeout);
    }

    /**
     * Waits until the channel has closed.
     *
     * @throws ClosedException if it is aborted or the node closes first
     */
    public final void waitDone() throws InterruptedException {
        done.await();
    }

    /** Like {@link #waitDone()}, with a limit on the wait. */
    public final void waitDone(Duration timeout) throws InterruptedException, TimeoutException {
        done.await(timeout);
    }

    /** Completes when the channel has closed. */
    public final CompletableFuture<Void> waitDoneAsync() {
        return done.future(closed -> null);
    }

    /** Whether the channel has closed by the parties' vote. Messages may still be waiting to be received. */
    public final boolean isClosed() {
        return inbox.hasClosedByVote();
    }

    final Handle handle() {
        return Insides.of(this, Handle.class);
    }

    final long sentWithin(Duration timeout, long sequence) throws TimeoutException {
        if (sequence == SendBuffer.FULL) {
            throw new TimeoutException(this + " had no room for " + timeout);
        }
        return sequence;
    }

    final <T> T receivedWithin(Duration timeout, @Nullable T received) throws TimeoutException {
        if (received == null) {
            throw new TimeoutException(this + " delivered nothing within " + timeout);
        }
        return received;
    }

    /** The future that an offer to the send buffer gives, or one that has failed with the reason for the refusal. */
    final CompletableFuture<Long> ordering(Supplier<Optional<CompletableFuture<Long>>> offer) {
        try {
            return offer.get().orElseThrow(() -> new RejectedExecutionException(this + " is congested"));
        } catch (RejectedExecutionException | ClosedException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    final ChannelSettings settings() {
        return new ChannelSettings(handle().hasFastPath(), handle().retentionBytes());
    }

    final <M extends Message, T extends Machine<M> & ChannelMachine> void start(Blueprint<M, T> blueprint) {
        machine = handle().start(blueprint);
    }

    final void onLaneLost() {
        handle().onForgottenWords();
    }

    /** In this order, whoever learns that the channel has closed finds that it takes no message. */
    final void onClosed() {
        String reason = this + " has closed";
        outgoing.end(reason);
        inbox.closeByVote(reason);
        done.complete(true);
    }

    private void wake() {
        requireNonNull(machine).submit(ChannelMachine::wake);
    }

    private void replay(long position) {
        requireNonNull(machine).submit(running -> running.replay(position, inbox::replayed));
    }

    /** A bad position must not use up the id. */
    private static InstanceId idFor(String pid, long position) {
        checkPosition(position);
        return new InstanceId(pid);
    }

    private static long checkPosition(long position) {
        checkArgument(position >= 0, "positions start at 0, so there is no position %s", position);
        return position;
    }

    private void end(String reason) {
        outgoing.end(reason);
        inbox.end(reason);
    }

    private static Bytes copyOf(byte[] message) {
        return Payloads.copyOf(message, "message");
    }
}
