package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;

import org.sintra.crypto.RSAThresholdSignature;

/** The threshold signature that a group's certificates are made with. The keys fix it. */
public sealed interface Certificates {
    Certificates MULTI = new Multi();

    /** Lists of Ed25519 signatures. */
    record Multi() implements Certificates {
        @Override
        public String toString() {
            return "certificates = \"multi\"";
        }
    }

    /** Shoup's threshold RSA, with one key of this size for each threshold. */
    record Rsa(int bits) implements Certificates {
        static final int DEFAULT_BITS = 2048;

        public Rsa {
            checkArgument(isSize(bits), "an RSA key cannot have %s bits", bits);
        }

        static boolean isSize(long bits) {
            return bits >= RSAThresholdSignature.MIN_BITS
                    && bits <= RSAThresholdSignature.MAX_BITS
                    && bits % Byte.SIZE == 0;
        }

        @Override
        public String toString() {
            return "certificates = \"rsa\" with rsa-bits = " + bits;
        }
    }
}
