package org.sintra.channel.internal.atomic;

import java.util.List;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** The outsiders' ciphertexts that a channel has taken so far: their number, and a hash that chains their ids. */
public record Trail(long count, Hash hash) {
    static final Trail NONE = new Trail(0, Hash.of());

    /** Ids that continue a trail. Whoever knows where they end can check them all. */
    public record Stretch(Trail start, List<Hash> ids) {
        public static final Stretch EMPTY = new Stretch(NONE, List.of());

        static Stretch read(Decoder in) throws MalformedException {
            return new Stretch(Trail.read(in), in.list(0, Repeats.MAX_IDS, Decoder::hash));
        }

        Encoder write(Encoder out) {
            return start.write(out).list(ids, (id, each) -> each.hash(id));
        }

        /** Where stretches end that follow each other from the very start. */
        static Trail endOf(List<Stretch> all) {
            return all.isEmpty() ? NONE : all.get(all.size() - 1).end();
        }

        Trail end() {
            Trail trail = start;
            for (Hash id : ids) {
                trail = trail.then(id);
            }
            return trail;
        }
    }

    static Trail read(Decoder in) throws MalformedException {
        return new Trail(in.number(), in.hash());
    }

    Encoder write(Encoder out) {
        return out.number(count).hash(hash);
    }

    Trail then(Hash id) {
        return new Trail(count + 1, Hash.of(hash.bytes(), id.bytes()));
    }
}
