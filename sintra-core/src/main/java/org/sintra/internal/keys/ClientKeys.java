package org.sintra.internal.keys;

import java.security.SecureRandom;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.text.Printable;

/** All that a client needs to call its group. Immutable and thread-safe. */
public record ClientKeys(PublicGroup group, String name, SigningKey key) {
    /** Draws the key of a client that the dealer did not know. The name must be in normal form. */
    public static ClientKeys generate(PublicGroup group, String name, SecureRandom random) {
        return new ClientKeys(group, name, SigningKey.generate(random));
    }

    @Override
    public String toString() {
        return "the client " + Printable.quoted(name) + " of " + group;
    }
}
