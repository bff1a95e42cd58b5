package org.sintra.channel;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.sintra.Group;
import org.sintra.Node;
import org.sintra.channel.internal.atomic.Labels;
import org.sintra.channel.internal.atomic.Secrecy;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.CiphertextFormat;
import org.sintra.internal.api.Insides;
import org.sintra.internal.api.Payloads;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * An atomic channel on which nobody learns a message before its position is fixed, so that nobody can place a reaction to
 * it ahead of it. Messages travel encrypted, and it takes t+1 parties to open one. On an idle channel a message arrives
 * five message delays after it is sent.
 *
 * <p>The secrecy ends with the ordering: whoever reads the links or a party's journal can then read the message. Its
 * size and its sender are never hidden.
 *
 * <p>A faulty party can have a ciphertext ordered that does not open. Every honest party skips it, and its positions stay
 * unused.
 */
public final class SecureAtomicChannel extends AtomicChannel {
    /** More than the ciphertext of the largest message takes. */
    public static final int MAX_CIPHERTEXT_BYTES = MAX_PAYLOAD_BYTES + Ciphertext.MAX_OVERHEAD_BYTES;

    /** Joins the channel, and reads it from its first message. */
    public SecureAtomicChannel(Node node, String pid) {
        this(node, pid, 0);
    }

    /** Joins the channel, and reads it from the given position. */
    public SecureAtomicChannel(Node node, String pid, long position) {
        super(
                node,
                pid,
                position,
                Optional.of(
                        new Secrecy(Insides.of(node.group(), Encryptor.class), ChannelLimits.REMEMBERED_CIPHERTEXTS)));
        inbox.expectSkips();
    }

    /**
     * Encrypts a message for one channel of one group. It needs no node and no secret: {@link Group#read} gets the group
     * from the dealer's {@code public} folder. To be sure that the message is ordered, give the result to t+1 parties.
     *
     * @throws IllegalArgumentException if the message is over {@link #MAX_PAYLOAD_BYTES}
     */
    public static byte[] encrypt(String pid, Group group, byte[] message) {
        Hash label = labelFor(Insides.of(group, Verifier.class), new InstanceId(pid));
        return CiphertextFormat.encode(
                Insides.of(group, Encryptor.class).encrypt(label, Payloads.copyOf(message, "message")));
    }

    /**
     * Sends what {@link #encrypt} made, without seeing what it holds, waiting while the channel is congested. However
     * many parties send one ciphertext, it is delivered once, as a message of the first; unless 16,384 other such
     * ciphertexts are ordered in between.
     *
     * @return the {@linkplain Delivery#sequence() sequence number} that it uses up, be it delivered or a repeat
     * @throws IllegalArgumentException if it was made for another channel or group, or has been changed
     * @throws org.sintra.ClosedException if this party has voted to close, or the channel or the node has ended
     */
    public long sendCiphertext(byte[] ciphertext) throws InterruptedException {
        return outgoing.put(check(ciphertext), Waiting.FOREVER);
    }

    /** Like {@link #sendCiphertext(byte[])}, with a limit on the wait. After a time-out it has not been sent. */
    public long sendCiphertext(byte[] ciphertext, Duration timeout) throws InterruptedException, TimeoutException {
        return sentWithin(timeout, outgoing.put(check(ciphertext), Waiting.nanos(timeout)));
    }

    /** Like {@link #sendAsync}, for a ciphertext. One that {@link #sendCiphertext(byte[])} refuses throws here too. */
    public CompletableFuture<Long> sendCiphertextAsync(byte[] ciphertext) {
        Ciphertext checked = check(ciphertext);
        return ordering(() -> outgoing.offerAsync(checked));
    }

    /**
     * Waits until the next message has its position, which may be before it is decrypted, and returns its ciphertext. It
     * takes nothing: until that message is received, every call returns the same.
     *
     * <p>For an outsider's message, that is what {@link #encrypt} returned. A party encrypts many of its own messages
     * together, so for one of those it is the ciphertext of them all, which {@link #sendCiphertext} does not accept. If
     * the ciphertext then does not open, {@link #receive} goes on to the message after it.
     *
     * @throws org.sintra.ClosedException if the channel or the node has ended, and every message has been received
     * @throws GapException if the next message is no longer kept
     */
    public byte[] receiveCiphertext() throws InterruptedException {
        return CiphertextFormat.encode(requireNonNull(inbox.peekCiphertext(Waiting.FOREVER)));
    }

    /** Like {@link #receiveCiphertext()}, with a limit on the wait. */
    public byte[] receiveCiphertext(Duration timeout) throws InterruptedException, TimeoutException {
        return CiphertextFormat.encode(receivedWithin(timeout, inbox.peekCiphertext(Waiting.nanos(timeout))));
    }

    /** Whether the next message has its position, or there is a gap in place of it. */
    public boolean canReceiveCiphertext() {
        return inbox.hasCiphertext();
    }

    private Ciphertext check(byte[] encoded) {
        Ciphertext ciphertext;
        try {
            ciphertext = CiphertextFormat.decode(encoded);
        } catch (MalformedException e) {
            throw new IllegalArgumentException("that is no ciphertext: " + e.getMessage(), e);
        }
        checkArgument(
                handle().decryptor()
                        .check(labelFor(handle().verifier(), handle().id()), ciphertext)
                        .isPresent(),
                "the ciphertext was not made for the channel %s of this group, or has been changed",
                handle().id());
        return ciphertext;
    }

    private static Hash labelFor(Verifier verifier, InstanceId id) {
        return Labels.ofOutsider(verifier, id.scope(InstanceKind.SECURE_CHANNEL));
    }
}
