package org.sintra.internal.epoch;

import java.util.Arrays;
import java.util.Optional;
import org.sintra.internal.keys.Identity;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * A signed step of the ceremony in one epoch.
 *
 * @param author the {@linkplain PartyKey#id id} of the key that has signed it
 */
public record Notice(Topic topic, Bytes author, Bytes body, Bytes signature) {
    /** A part of the largest dealing. */
    static final int MAX_BODY_BYTES = 4 << 20;

    static final int AUTHOR_BYTES = 32;
    private static final String DOMAIN = "SINTRA-V01-Notice";

    public static Notice sign(Hash epoch, Identity author, Topic topic, Bytes body) {
        return new Notice(topic, author.key().id(), body, author.sign(digest(epoch, topic, body)));
    }

    public static Notice read(Decoder in) throws MalformedException {
        return new Notice(
                in.choice(Topic.class),
                in.fixed(AUTHOR_BYTES),
                in.bytes(MAX_BODY_BYTES),
                in.fixed(PartyKey.SIGNATURE_BYTES));
    }

    public Encoder write(Encoder out) {
        return out.choice(topic).fixed(author).bytes(body).fixed(signature);
    }

    int size() {
        return AUTHOR_BYTES + body.size() + signature.size();
    }

    /** Tells it from its author's other notices. */
    Bytes tag() {
        return Bytes.wrap(Arrays.copyOf(signature.unwrap(), Inquiry.TAG_BYTES));
    }

    /** Empty if the body is malformed. */
    <T> Optional<T> parse(Decoder.Reader<T> reader) {
        return Decoder.attempt(body, reader);
    }

    static Hash digest(Hash epoch, Topic topic, Bytes body) {
        return Hash.of(new Encoder()
                .text(DOMAIN)
                .hash(epoch)
                .choice(topic)
                .hash(body.hash())
                .toBytes());
    }
}
