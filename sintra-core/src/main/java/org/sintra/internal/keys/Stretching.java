package org.sintra.internal.keys;

import java.io.IOException;
import java.security.SecureRandom;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** The parameters of Argon2id (RFC 9106), which turns a passphrase into a key and makes each guess at it costly. */
record Stretching(int memoryKib, int passes, int lanes, Bytes salt) {
    static final int SALT_BYTES = 16;

    // These leave later releases room to raise the cost, and bound what a file can ask of this one.
    private static final int MAX_MEMORY_KIB = 256 * 1024;
    private static final int MAX_PASSES = 16;
    private static final int MAX_LANES = 16;

    private static final int MIN_KIB_FOR_A_LANE = 8;
    private static final int KEY_BYTES = 32;

    /** The RFC's second recommendation; its first needs 2 GiB. */
    static Stretching recommended(SecureRandom random) {
        byte[] salt = new byte[SALT_BYTES];
        random.nextBytes(salt);
        return new Stretching(64 * 1024, 3, 4, Bytes.wrap(salt));
    }

    static Stretching decode(Decoder in) throws MalformedException {
        long memoryKib = in.number();
        long passes = in.number();
        int lanes = within("lanes", in.number(), 1, MAX_LANES);
        return new Stretching(
                within("KiB of memory", memoryKib, MIN_KIB_FOR_A_LANE * lanes, MAX_MEMORY_KIB),
                within("passes", passes, 1, MAX_PASSES),
                lanes,
                in.fixed(SALT_BYTES));
    }

    void encode(Encoder out) {
        out.number(memoryKib).number(passes).number(lanes).fixed(salt);
    }

    /** An AES-256 key. Bouncy Castle takes the memory from the heap, and it is garbage once this returns or throws. */
    SecretKey keyFor(Passphrase passphrase) throws IOException {
        try {
            return new SecretKeySpec(argon2id(passphrase.toBytes()), "AES");
        } catch (OutOfMemoryError e) {
            throw new IOException(
                    "a passphrase needs %s MiB of free heap for a moment; give the JVM more with -Xmx"
                            .formatted(memoryKib / 1024),
                    e);
        }
    }

    private byte[] argon2id(byte[] passphrase) {
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(memoryKib)
                .withIterations(passes)
                .withParallelism(lanes)
                .withSalt(salt.unwrap())
                .build());
        byte[] key = new byte[KEY_BYTES];
        argon2.generateBytes(passphrase, key);
        return key;
    }

    private static int within(String what, long value, int least, int most) throws MalformedException {
        if (value < least || value > most) {
            throw new MalformedException(
                    "it asks Argon2id for %s %s, and not %s to %s".formatted(value, what, least, most));
        }
        return (int) value;
    }
}
