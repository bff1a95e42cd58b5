package org.sintra.internal.keys;

import java.io.IOException;
import org.sintra.internal.group.GroupSpec;

/** Where a party keeps its keys. Each write is whole or not at all, and durable when it returns. */
public interface Vault {
    /** For a party that does not outlive its process. */
    Vault NOWHERE = new Vault() {
        @Override
        public void keep(PublicKeys keys) {}

        @Override
        public void keep(SecretKeys secrets) {}

        @Override
        public void keep(GroupSpec spec) {}
    };

    /** These come before any secrets of their latest epoch. */
    void keep(PublicKeys keys) throws IOException;

    /** Also erases those that were there. */
    void keep(SecretKeys secrets) throws IOException;

    /** This comes after the secrets of its term, and does nothing if the file is of that term. */
    void keep(GroupSpec spec) throws IOException;
}
