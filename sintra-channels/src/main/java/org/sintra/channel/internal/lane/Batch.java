package org.sintra.channel.internal.lane;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** Messages from one party, chained to its batch before and signed. They stay encoded until they are read. */
public final class Batch {
    private static final Bytes HASH_DOMAIN = Bytes.utf8("sintra batch");

    private final int lane;
    private final Tip parent;
    private final boolean votesToClose;
    private final Bytes messages;
    private final int messageCount;
    private final Tip tip;
    private final Bytes signature;

    private Batch(
            int lane, Tip parent, boolean votesToClose, Bytes messages, int messageCount, Function<Tip, Bytes> signer) {
        this.lane = lane;
        this.parent = parent;
        this.votesToClose = votesToClose;
        this.messages = messages;
        this.messageCount = messageCount;
        this.tip = new Tip(
                parent.number() + 1,
                Hash.of(HASH_DOMAIN, writeHeader(new Encoder()).toBytes(), messages));
        this.signature = signer.apply(tip);
    }

    public static Batch sign(Keyring keyring, Scope channel, Tip parent, List<Bytes> messages, boolean votesToClose) {
        Encoder out = new Encoder(messages.stream()
                .mapToInt(message -> Encoder.sizeOfBytes(message.size()))
                .sum());
        messages.forEach(out::bytes);
        return new Batch(
                keyring.self(),
                parent,
                votesToClose,
                out.toBytes(),
                messages.size(),
                tip -> keyring.sign(statement(channel, tip)));
    }

    public static Batch read(Decoder in, int parties) throws MalformedException {
        int lane = in.number(parties - 1);
        Tip parent = Tip.read(in);
        if (parent.number() == Long.MAX_VALUE) {
            throw new MalformedException("a batch has no number");
        }
        boolean votesToClose = in.flag();
        Bytes messages = in.bytes(ChannelLimits.MAX_BATCH_BYTES);
        Bytes signature = in.bytes(Limits.MAX_SHARE_BYTES);
        int count = 0;
        for (Decoder each = new Decoder(messages); each.offset() < messages.size(); count++) {
            each.skipBytes(Limits.MAX_PAYLOAD_BYTES);
        }
        return new Batch(lane, parent, votesToClose, messages, count, tip -> signature);
    }

    public void write(Encoder out) {
        writeHeader(out).bytes(messages).bytes(signature);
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

    public int messageCount() {
        return messageCount;
    }

    /** What it takes up of a window. */
    public int size() {
        return messages.size();
    }

    /** What it takes up in memory, and more than it takes up in a packet. */
    public int weight() {
        return size() + ChannelLimits.RETENTION_OVERHEAD_BYTES;
    }

    /** The messages, each in an array of its own. */
    public Iterator<Bytes> messages() {
        Decoder in = new Decoder(messages);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return in.offset() < messages.size();
            }

            @Override
            public Bytes next() {
                try {
                    return in.bytes(Limits.MAX_PAYLOAD_BYTES);
                } catch (MalformedException e) {
                    throw new NoSuchElementException(e);
                }
            }
        };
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
        return "Batch[lane " + lane + ", " + tip + ", " + messageCount + " messages"
                + (votesToClose ? ", close]" : "]");
    }

    private Encoder writeHeader(Encoder out) {
        return parent.write(out.number(lane)).flag(votesToClose);
    }

    private static Statement statement(Scope channel, Tip tip) {
        return new Statement(
                channel, Statement.Kind.BATCH, tip.number(), tip.hash().bytes());
    }
}
