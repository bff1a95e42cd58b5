package org.sintra.internal.keys;

import java.util.Optional;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * How long a party that has lost its journal must fear that it has spoken before. That ends when it has keys that it surely drew
 * after the loss. Its next ones may come from a seed in the backup that it was restored from, so it takes the ones after those.
 *
 * @param nonce that of the rejoin, or empty
 * @param noticedIn the party's epoch at the rejoin
 * @param endsAt the first epoch in which it can have used no other journal
 */
public record Doubt(Bytes nonce, long noticedIn, long endsAt) {
    public static final Doubt NONE = new Doubt(Bytes.EMPTY, 0, 0);

    static Doubt read(Decoder in) throws MalformedException {
        return new Doubt(in.bytes(Journal.Rejoin.NONCE_BYTES), in.number(), in.number());
    }

    /** This doubt, unless the journal is from a later rejoin. */
    public Doubt with(Optional<Journal.Rejoin> rejoin, long epoch) {
        return rejoin.map(Journal.Rejoin::nonce)
                .filter(drawn -> !drawn.equals(nonce))
                .map(drawn -> new Doubt(drawn, epoch, Long.MAX_VALUE))
                .orElse(this);
    }

    Encoder write(Encoder out) {
        return out.bytes(nonce).number(noticedIn).number(endsAt);
    }

    Doubt afterRenewalIn(long epoch) {
        return epoch > noticedIn ? new Doubt(nonce, noticedIn, Math.min(endsAt, epoch + 1)) : this;
    }
}
