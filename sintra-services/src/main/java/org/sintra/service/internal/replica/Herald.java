package org.sintra.service.internal.replica;

import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Standing;

/** Tells a replica's callers and its operator what its state has come to. */
record Herald(Reception reception, Relay relay) implements State.Audience {
    @Override
    public void onApplied(Bundle.Header header, long end, Effect effect, BooleanSupplier isSigned) {
        reception.onApplied(header, end, effect, isSigned);
    }

    @Override
    public void onCounted(Standing standing, OptionalLong sequence) {
        if (standing == Standing.IN_EFFECT) {
            reception.onRosterChanged();
        }
        sequence.ifPresent(own -> relay.onCounted(own, standing));
    }

    @Override
    public void onReplaced() {
        relay.forgetVotes();
        reception.onRosterChanged();
        reception.onRestored();
    }

    @Override
    public void say(Entry entry) {
        relay.say(entry);
    }
}
