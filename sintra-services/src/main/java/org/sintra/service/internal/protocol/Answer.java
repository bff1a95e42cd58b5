package org.sintra.service.internal.protocol;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** What a replica sends to a caller. Any t replicas may lie. */
public sealed interface Answer {
    /** The order of the constants is part of the format, and every version keeps the first. */
    enum Tag {
        REFUSED,
        STATUS,
        RESULTS,
        EXPIRED,
        PEEKED,
        OFFER,
        CHUNK,
        COUNTED,
        SIGNED
    }

    static Answer read(Decoder in, int parties) throws MalformedException {
        return switch (in.choice(Tag.class)) {
            case REFUSED -> new Refused(in.choice(Refusal.class));
            case STATUS -> new Status(in.flag(), in.number());
            case RESULTS ->
                new Results(
                        SessionId.read(in),
                        in.number(),
                        in.list(1, ServiceLimits.BUNDLE_REQUESTS, Outcome::read),
                        in.flag());
            case EXPIRED -> new Expired(SessionId.read(in), in.number());
            case PEEKED -> new Peeked(in.number(), in.flag() ? Optional.of(Outcome.read(in)) : Optional.empty());
            case OFFER -> new Offer(Manifest.read(in, parties));
            case CHUNK ->
                new Chunk(in.number(), in.number(ServiceLimits.MAX_CHUNKS - 1), in.bytes(ServiceLimits.CHUNK_BYTES));
            case COUNTED -> new Counted(in.choice(Standing.class));
            case SIGNED ->
                new Signed(
                        in.number(),
                        in.number(),
                        in.flag() ? Optional.of(in.bytes(Limits.MAX_SHARE_BYTES)) : Optional.empty());
        };
    }

    Encoder write(Encoder out);

    /** The last frame of a connection. */
    record Refused(Refusal why) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.REFUSED).choice(why);
        }
    }

    /** The first frame of a connection, and one at most every second while the replica moves on. */
    record Status(boolean isSecure, long position) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.STATUS).flag(isSecure).number(position);
        }
    }

    /** The outcomes of a session's requests from a number on. If the session is full, later requests must be sent again. */
    record Results(SessionId session, long first, List<Outcome> outcomes, boolean isFull) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            return session.write(out.choice(Tag.RESULTS))
                    .number(first)
                    .list(outcomes, Outcome::write)
                    .flag(isFull);
        }
    }

    /** A bundle that ends at this number was not applied now, and the table no longer tells whether it was before. */
    record Expired(SessionId session, long end) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            return session.write(out.choice(Tag.EXPIRED)).number(end);
        }
    }

    /** Empty from a replica that has not come far enough. */
    record Peeked(long id, Optional<Outcome> outcome) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            out.choice(Tag.PEEKED).number(id).flag(outcome.isPresent());
            return outcome.map(present -> present.write(out)).orElse(out);
        }
    }

    record Offer(Manifest manifest) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            return manifest.write(out.choice(Tag.OFFER));
        }
    }

    record Chunk(long position, int index, Bytes bytes) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.CHUNK).number(position).number(index).bytes(bytes);
        }
    }

    /** The operator's vote has been ordered. */
    record Counted(Standing standing) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.COUNTED).choice(standing);
        }
    }

    /** Empty from a party that refuses. */
    record Signed(long id, long epoch, Optional<Bytes> share) implements Answer {
        @Override
        public Encoder write(Encoder out) {
            out.choice(Tag.SIGNED).number(id).number(epoch).flag(share.isPresent());
            return share.map(out::bytes).orElse(out);
        }
    }
}
