package org.sintra.service.internal.site;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** What a {@link Dispatch} says beside its sender's progress. It counts only in the view that it was sent in. */
sealed interface Body {
    /** The order of the constants is part of the format. */
    enum Tag {
        STATUS,
        PROBE,
        FORWARD,
        SLOT,
        PROMISE,
        PART
    }

    static Body read(Decoder in, int sites) throws MalformedException {
        return switch (in.choice(Tag.class)) {
            case STATUS -> new Status();
            case PROBE -> new Probe();
            case FORWARD -> new Forward(Batch.read(in, sites));
            case SLOT -> new Slot(in.number(), in.number(), Batch.read(in, sites));
            case PROMISE -> new Promise();
            case PART -> new Part(in.number(), in.number(), in.number(), in.bytes(SiteLimits.USUAL.batchBytes()));
        };
    }

    Encoder write(Encoder out);

    /** Nothing more. This is the paper's accept. */
    record Status() implements Body {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.STATUS);
        }
    }

    /** Tries a link after a time-out, and is answered at once. */
    record Probe() implements Body {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.PROBE);
        }
    }

    /** The sender's own updates, for the leading site. */
    record Forward(Batch batch) implements Body {
        @Override
        public Encoder write(Encoder out) {
            return batch.write(out.choice(Tag.FORWARD));
        }
    }

    /** From the leading site, a proposal. To it, a constraint: what the sender has accepted in that view, or has executed. */
    record Slot(long number, long view, Batch batch) implements Body {
        @Override
        public Encoder write(Encoder out) {
            return batch.write(out.choice(Tag.SLOT).number(number).number(view));
        }
    }

    /** The sender has sent all its constraints. */
    record Promise() implements Body {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.PROMISE);
        }
    }

    /** Some of the snapshot of the state before a slot. */
    record Part(long slot, long size, long offset, Bytes bytes) implements Body {
        @Override
        public Encoder write(Encoder out) {
            return out.choice(Tag.PART).number(slot).number(size).number(offset).bytes(bytes);
        }
    }
}
