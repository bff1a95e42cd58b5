package org.sintra.internal.link;

import javax.crypto.SecretKey;

/** The keys of one connection, as one of its ends sees them. */
record SessionKeys(SecretKey sending, SecretKey receiving) {
    @Override
    public String toString() {
        return "SessionKeys";
    }
}
