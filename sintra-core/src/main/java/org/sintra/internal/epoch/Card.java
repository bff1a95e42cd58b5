package org.sintra.internal.epoch;

import org.sintra.internal.keys.Identity;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * A new party's keys for the next epoch.
 *
 * @param proof by the new key on the present one, so that nobody can pass off another's
 */
record Card(Hash motion, PartyKey key, Bytes proof) {
    private static final String DOMAIN = "SINTRA-V01-Card";

    static Card of(Hash epoch, Motion motion, PartyKey present, Identity next) {
        return new Card(motion.hash(), next.key(), next.sign(digest(epoch, present)));
    }

    static Card read(Decoder in) throws MalformedException {
        return new Card(in.hash(), PartyKey.read(in), in.fixed(PartyKey.SIGNATURE_BYTES));
    }

    Bytes encode() {
        return key.write(new Encoder().hash(motion)).fixed(proof).toBytes();
    }

    boolean isSound(Hash epoch, PartyKey present) {
        return key.isSound() && key.verify(digest(epoch, present), proof);
    }

    private static Hash digest(Hash epoch, PartyKey present) {
        return Hash.of(present.write(new Encoder().text(DOMAIN).hash(epoch)).toBytes());
    }
}
