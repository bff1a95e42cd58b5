package org.sintra.internal.keys;

import static com.google.common.primitives.Bytes.concat;

import java.security.InvalidKeyException;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** The secrets behind a {@link PartyKey}. */
public final class Identity {
    private final Seed seed;
    private final SigningKey signing;
    private final ExchangeKey exchange;
    private final PartyKey key;

    public Identity(Seed seed) {
        this.seed = seed;
        try {
            this.signing = SigningKey.decode(seed.bytes("signing"));
        } catch (InvalidKeyException e) {
            throw new AssertionError("any 32 bytes are a key", e);
        }
        this.exchange = new ExchangeKey(seed.bytes("exchange"));
        this.key = new PartyKey(Bytes.wrap(concat(signing.verifyingKey().encode(), exchange.publicKey())));
    }

    public PartyKey key() {
        return key;
    }

    public SigningKey signing() {
        return signing;
    }

    public ExchangeKey exchange() {
        return exchange;
    }

    public Bytes sign(Hash digest) {
        return Bytes.wrap(signing.sign(digest.bytes().unwrap()));
    }

    Encoder write(Encoder out) {
        return seed.write(out);
    }
}
