package org.sintra.internal.runtime;

import org.sintra.internal.keys.EmptyKeyring;
import org.sintra.internal.machine.Keyring;

/** Lets go of an epoch's secrets when that is over, although a closed channel's machine may still be held by its reader. */
final class FadingKeyring implements ForwardingKeyring {
    private volatile Keyring real;

    FadingKeyring(Keyring real) {
        this.real = real;
    }

    @Override
    public Keyring real() {
        return real;
    }

    void fade() {
        real = new EmptyKeyring(self(), verifier());
    }
}
