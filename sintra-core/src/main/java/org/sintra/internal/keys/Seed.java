package org.sintra.internal.keys;

import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.random.RandomGenerator;
import org.sintra.crypto.internal.Hashes;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** A secret from which others follow, each under a label of its own. */
public final class Seed {
    private static final int BYTES = 32;
    private static final byte[] DOMAIN = "SINTRA-V01-Seed".getBytes(UTF_8);

    private final byte[] secret;

    private Seed(byte[] secret) {
        this.secret = secret;
    }

    public static Seed draw(RandomGenerator random) {
        byte[] secret = new byte[BYTES];
        random.nextBytes(secret);
        return new Seed(secret);
    }

    public static Seed read(Decoder in) throws MalformedException {
        return new Seed(in.fixed(BYTES).unwrap());
    }

    public Encoder write(Encoder out) {
        return out.fixed(Bytes.wrap(secret));
    }

    /** It tells nothing of this seed. */
    public Seed child(String label) {
        return new Seed(bytes(label));
    }

    public byte[] bytes(String label) {
        return Hashes.expand(concat(secret, label.getBytes(UTF_8)), DOMAIN, BYTES);
    }
}
