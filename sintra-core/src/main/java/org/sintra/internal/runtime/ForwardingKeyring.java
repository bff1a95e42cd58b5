package org.sintra.internal.runtime;

import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;

/** A keyring that does what another does, but for what it overrides. */
interface ForwardingKeyring extends Keyring {
    Keyring real();

    @Override
    default int self() {
        return real().self();
    }

    @Override
    default Verifier verifier() {
        return real().verifier();
    }

    @Override
    default Bytes sign(Statement statement) {
        return real().sign(statement);
    }

    @Override
    default Bytes signShare(Statement statement) {
        return real().signShare(statement);
    }

    @Override
    default boolean signsAtOnce() {
        return real().signsAtOnce();
    }

    @Override
    default Bytes releaseCoinShare(Statement name) {
        return real().releaseCoinShare(name);
    }

    @Override
    default Decryptor decryptor() {
        return real().decryptor();
    }
}
