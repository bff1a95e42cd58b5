package org.sintra.channel.internal.lane;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Stamped;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** Messages from one party, chained to its batch before and signed. */
public final class Batch {
    private static final String HASH_DOMAIN = "sintra batch";

    private final int lane;
    private final Tip parent;
    private final boolean votesToClose;
    private final Content content;
    private final Tip tip;
    private final Bytes signature;

    private Batch(int lane, Tip parent, boolean votesToClose, Content content, Function<Tip, Bytes> signer) {
        this.lane = lane;
        this.parent = parent;
        this.votesToClose = votesToClose;
        this.content = content;
        this.tip = new Tip(parent.number() + 1, content.hashAfter(writeHeader(new Encoder().text(HASH_DOMAIN))));
        this.signature = signer.apply(tip);
    }

    public static Batch sign(Keyring keyring, Scope channel, Tip parent, List<Bytes> messages, boolean votesToClose) {
        return sign(keyring, channel, parent, Messages.of(messages), votesToClose);
    }

    public static Batch sign(Keyring keyring, Scope channel, Tip parent, Content content, boolean votesToClose) {
        return new Batch(keyring.self(), parent, votesToClose, content, tip -> keyring.sign(statement(channel, tip)));
    }

    /** Reads a batch of any form. The caller sees to it that it {@link #fits} the channel. */
    public static Batch read(Decoder in, int parties) throws MalformedException {
        int lane = in.number(parties - 1);
        Tip parent = Tip.read(in);
        if (parent.number() == Long.MAX_VALUE) {
            throw new MalformedException("a batch has no number");
        }
        boolean votesToClose = in.flag();
        Bytes signature = in.bytes(Limits.MAX_SIGNATURE_BYTES);
        return new Batch(lane, parent, votesToClose, Content.read(in), tip -> signature);
    }

    /** The content comes last, as the body of a packet. */
    public void write(Encoder out) {
        content.write(writeHeader(out).bytes(signature));
    }

    /** The same batch under its owner's present key. */
    public Batch signedAnew(Keyring keyring, Scope channel) {
        return sign(keyring, channel, parent, content, votesToClose);
    }

    /** That of the key that has signed it. */
    public long epoch() {
        return Stamped.epochOf(signature);
    }

    /** For a reader that has had its first messages, which are in the clear. The result belongs to no chain. */
    public Batch without(int first) {
        return new Batch(
                lane,
                parent,
                votesToClose,
                Messages.of(Streams.stream(((Messages) content).iterator())
                        .skip(first)
                        .toList()),
                unused -> Bytes.EMPTY);
    }

    /** A secure channel carries no message in the clear, and no other carries a ciphertext. */
    public boolean fits(boolean isSecureChannel) {
        return content.count() == 0 || (content instanceof Sealed) == isSecureChannel;
    }

    public boolean isSignedByOwner(Verifier verifier, Scope channel) {
        return verifier.verifySignature(lane, statement(channel, tip), signature);
    }

    public int lane() {
        return lane;
    }

    public Tip parent() {
        return parent;
    }

    public Tip tip() {
        return tip;
    }

    public boolean votesToClose() {
        return votesToClose;
    }

    public Content content() {
        return content;
    }

    /** Whether it carries an outsider's ciphertext. */
    public boolean isOutsiders() {
        return content instanceof Sealed sealed && sealed.isOutsiders();
    }

    public int messageCount() {
        return content.count();
    }

    /** What it takes up of a window. */
    public int size() {
        return content.size();
    }

    /** What it takes up in memory, and more than it takes up in a packet. */
    public int weight() {
        return size() + ChannelLimits.RETENTION_OVERHEAD_BYTES;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Batch batch && tip.equals(batch.tip) && signature.equals(batch.signature);
    }

    @Override
    public int hashCode() {
        return tip.hashCode();
    }

    @Override
    public String toString() {
        return "Batch[lane " + lane + ", " + tip + ", " + messageCount() + (content instanceof Sealed ? " sealed" : "")
                + " messages" + (votesToClose ? ", close]" : "]");
    }

    private Encoder writeHeader(Encoder out) {
        return parent.write(out.number(lane)).flag(votesToClose);
    }

    private static Statement statement(Scope channel, Tip tip) {
        return new Statement(
                channel, Statement.Kind.BATCH, tip.number(), tip.hash().bytes());
    }
}
