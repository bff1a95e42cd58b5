package org.sintra.internal.runtime;

import java.util.function.BooleanSupplier;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;

/** Signs no share while its party must not speak, so that no second vote exists even in memory. */
record MuteKeyring(Keyring real, BooleanSupplier isMute) implements ForwardingKeyring {
    @Override
    public Bytes signShare(Statement statement) {
        return isMute.getAsBoolean() ? Bytes.EMPTY : real.signShare(statement);
    }

    /** What the party chose while it was mute must be dropped now: by the time a worker is done, it may have its voice. */
    @Override
    public boolean signsAtOnce() {
        return isMute.getAsBoolean() || real.signsAtOnce();
    }
}
