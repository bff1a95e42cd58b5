package org.sintra.service.internal.protocol;

import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** A message on a service's channel. One that cannot be read is skipped by every replica. */
public sealed interface Entry permits Bundle, Entry.Vote, Entry.Wish, Entry.Attestation, Entry.Letter, Entry.Tick {
    /** The order of the constants is part of the format. A later format takes new ones. */
    enum Tag {
        BUNDLE,
        VOTE,
        WISH,
        ATTESTATION,
        LETTER,
        TICK
    }

    static Optional<Entry> decode(Bytes payload) {
        try {
            return Optional.of(Decoder.decode(payload, in -> switch (in.choice(Tag.class)) {
                case BUNDLE -> Bundle.read(in, payload);
                case VOTE -> Vote.read(in);
                case WISH -> new Wish(in.number());
                case ATTESTATION -> new Attestation(in.number(), in.hash(), in.bytes(Manifest.SIGNATURE_BYTES));
                case LETTER -> new Letter(in.bytes(ServiceLimits.MAX_LETTER_BYTES));
                case TICK -> new Tick(in.number());
            }));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    Bytes encode();

    /** Its sender wants the client of this name to have this key, or none. */
    record Vote(String name, Optional<Key> key) implements Entry {
        public static Vote read(Decoder in) throws MalformedException {
            return new Vote(in.text(Limits.MAX_ID_BYTES), in.flag() ? Optional.of(Key.read(in)) : Optional.empty());
        }

        public Encoder write(Encoder out) {
            out.text(name).flag(key.isPresent());
            return key.map(present -> present.write(out)).orElse(out);
        }

        @Override
        public Bytes encode() {
            return write(new Encoder().choice(Tag.VOTE)).toBytes();
        }
    }

    /** Its sender wants a snapshot to follow the one at this position. */
    record Wish(long after) implements Entry {
        @Override
        public Bytes encode() {
            return new Encoder().choice(Tag.WISH).number(after).toBytes();
        }
    }

    /** Its sender's snapshot at this position has this digest. */
    record Attestation(long position, Hash digest, Bytes signature) implements Entry {
        @Override
        public Bytes encode() {
            return new Encoder()
                    .choice(Tag.ATTESTATION)
                    .number(position)
                    .hash(digest)
                    .bytes(signature)
                    .toBytes();
        }
    }

    /** What another site has sent to this one. */
    record Letter(Bytes bytes) implements Entry {
        @Override
        public Bytes encode() {
            return new Encoder().choice(Tag.LETTER).bytes(bytes).toBytes();
        }
    }

    /** Its sender has waited for one tick since its site's clock showed this time. */
    record Tick(long time) implements Entry {
        @Override
        public Bytes encode() {
            return new Encoder().choice(Tag.TICK).number(time).toBytes();
        }
    }
}
