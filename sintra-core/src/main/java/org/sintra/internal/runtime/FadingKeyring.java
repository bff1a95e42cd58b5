package org.sintra.internal.runtime;

import org.sintra.internal.keys.EmptyKeyring;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;

/** Lets go of an epoch's secrets when that is over, although a closed channel's machine may still be held by its reader. */
final class FadingKeyring implements Keyring {
    private volatile Keyring real;

    FadingKeyring(Keyring real) {
        this.real = real;
    }

    void fade() {
        real = new EmptyKeyring(self(), verifier());
    }

    @Override
    public int self() {
        return real.self();
    }

    @Override
    public Verifier verifier() {
        return real.verifier();
    }

    @Override
    public Bytes sign(Statement statement) {
        return real.sign(statement);
    }

    @Override
    public Bytes signShare(Statement statement) {
        return real.signShare(statement);
    }

    @Override
    public boolean signsAtOnce() {
        return real.signsAtOnce();
    }

    @Override
    public Bytes releaseCoinShare(Statement name) {
        return real.releaseCoinShare(name);
    }

    @Override
    public Decryptor decryptor() {
        return real.decryptor();
    }
}
