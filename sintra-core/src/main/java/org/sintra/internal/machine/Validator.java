package org.sintra.internal.machine;

import java.util.function.Consumer;
import org.sintra.internal.wire.Bytes;

/** Judges a value that a party has sent. The verdict may come at once, later or never, and comes at most once. */
@FunctionalInterface
public interface Validator {
    Validator ANYTHING = (from, value, verdict) -> verdict.accept(true);

    void validate(int from, Bytes value, Consumer<Boolean> verdict);
}
