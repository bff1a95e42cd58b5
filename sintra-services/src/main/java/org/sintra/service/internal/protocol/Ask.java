package org.sintra.service.internal.protocol;

import java.util.Optional;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** What a caller sends to a replica. A caller is a client, another party, a server of another site, or the party's operator. */
public sealed interface Ask {
    /** The order of the constants is part of the format. */
    enum Tag {
        WATCH,
        UNWATCH,
        SUBMIT,
        PEEK,
        FETCH_OFFER,
        FETCH_CHUNK,
        CAST,
        SIGN,
        ENDORSE,
        DELIVER
    }

    static Ask read(Decoder in) throws MalformedException {
        return switch (in.choice(Tag.class)) {
            case WATCH -> new Watch(SessionId.read(in), in.number());
            case UNWATCH -> new Unwatch(SessionId.read(in));
            case SUBMIT -> new Submit(in.bytes(SecureAtomicChannel.MAX_CIPHERTEXT_BYTES));
            case PEEK -> new Peek(in.number(), in.number(), in.bytes(ServiceLimits.MAX_PAYLOAD_BYTES));
            case FETCH_OFFER -> new FetchOffer(in.number());
            case FETCH_CHUNK -> new FetchChunk(in.number(), in.number(ServiceLimits.MAX_CHUNKS - 1));
            case ENDORSE -> new Endorse(in.number(), in.number(), in.hash());
            case DELIVER -> new Deliver(in.bytes(ServiceLimits.MAX_LETTER_BYTES));
            case CAST -> new Cast(Entry.Vote.read(in));
            case SIGN ->
                new Sign(
                        in.number(),
                        in.hash(),
                        in.flag() ? Optional.of(in.bytes(ServiceLimits.MAX_PAYLOAD_BYTES)) : Optional.empty());
        };
    }

    Encoder write(Encoder out);

    /** About what it takes up in memory. */
    default int weight() {
        if (this instanceof Deliver deliver) {
            return 512 + deliver.letter().size();
        }
        if (this instanceof Sign sign) {
            return 512 + sign.message().map(Bytes::size).orElse(0);
        }
        return 512
                + (this instanceof Submit submit
                        ? submit.bundle().size()
                        : this instanceof Peek peek ? peek.query().size() : 0);
    }

    /** Send me this session's results from this number on, now and as they come. */
    record Watch(SessionId session, long from) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return session.write(out.choice(Tag.WATCH)).number(from);
        }
    }

    record Unwatch(SessionId session) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return session.write(out.choice(Tag.UNWATCH));
        }
    }

    /** Have this {@link Bundle} ordered. For a secure service it is encrypted. */
    record Submit(Bytes bundle) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.SUBMIT).bytes(bundle);
        }
    }

    /** Answer this query at once, if you have applied all before this position. */
    record Peek(long id, long position, Bytes query) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.PEEK).number(id).number(position).bytes(query);
        }
    }

    /** Offer me a certified snapshot at this position or later, as soon as you have one. */
    record FetchOffer(long position) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.FETCH_OFFER).number(position);
        }
    }

    /** Send me a chunk of the snapshot at this position, or offer me a later one. */
    record FetchChunk(long position, int index) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.FETCH_CHUNK).number(position).number(index);
        }
    }

    /** From the party's operator: cast this vote. */
    record Cast(Entry.Vote vote) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return vote.write(out.choice(Tag.CAST));
        }
    }

    /** Give me your share of the signature on the message with this SHA-256. */
    record Sign(long id, Hash digest, Optional<Bytes> message) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            out.choice(Tag.SIGN).number(id).hash(digest).flag(message.isPresent());
            return message.map(out::bytes).orElse(out);
        }
    }

    /** From a peer: give me your share of the site's signature on this, once you have applied all before this position. */
    record Endorse(long id, long position, Hash digest) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.ENDORSE).number(id).number(position).hash(digest);
        }
    }

    /** From a server of another site: have this letter ordered. */
    record Deliver(Bytes letter) implements Ask {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.DELIVER).bytes(letter);
        }
    }
}
