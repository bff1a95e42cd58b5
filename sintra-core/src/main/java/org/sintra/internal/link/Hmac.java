package org.sintra.internal.link;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.sintra.internal.wire.Bytes;

/** The JDK's HMAC-SHA-256. */
final class Hmac {
    static final String ALGORITHM = "HmacSHA256";
    static final int BYTES = 32;

    private Hmac() {}

    static Mac under(SecretKey key) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("the key does not suit " + ALGORITHM, e);
        }
    }

    /** Compares in constant time. */
    static boolean matches(Bytes expected, Bytes found) {
        return MessageDigest.isEqual(expected.unwrap(), found.unwrap());
    }
}
