package org.sintra.internal.journal;

import java.util.List;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** A {@link Change} as it is stored, with places for its data. */
sealed interface Note {
    /** The order is part of the format. */
    enum Kind {
        KEPT,
        DROPPED,
        ARCHIVED
    }

    record Kept(long number, Place data) implements Note {
        @Override
        public void encode(Encoder out) {
            data.encode(out.choice(Kind.KEPT).number(number));
        }
    }

    record Dropped(long number) implements Note {
        @Override
        public void encode(Encoder out) {
            out.choice(Kind.DROPPED).number(number);
        }
    }

    record Archived(Point point, Place data, List<Place> attached) implements Note {
        @Override
        public void encode(Encoder out) {
            data.encode(out.choice(Kind.ARCHIVED).number(point.slot()).number(point.position()));
            out.list(attached, Place::encode);
        }

        long dataBytes() {
            return data.size() + attached.stream().mapToLong(Place::size).sum();
        }
    }

    void encode(Encoder out);

    static Note decode(Decoder in) throws MalformedException {
        return switch (in.choice(Kind.class)) {
            case KEPT -> new Kept(in.number(), Place.decode(in));
            case DROPPED -> new Dropped(in.number());
            case ARCHIVED ->
                new Archived(
                        new Point(in.number(), in.number()),
                        Place.decode(in),
                        in.list(0, Integer.MAX_VALUE, Place::decode));
        };
    }
}
