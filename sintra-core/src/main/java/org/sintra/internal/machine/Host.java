package org.sintra.internal.machine;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The runtime, as the outermost machine of an instance sees it. Inner machines get a {@link Context} only. */
public interface Host<M> {
    /** The recipient of a message for all parties, this one included. */
    int EVERYONE = -1;

    /** Picks out things that were said. */
    @FunctionalInterface
    interface Selector<M> {
        boolean selects(int recipient, M message);
    }

    Keyring keyring();

    Scope scope();

    /** Says a message, and goes on saying it after every reconnect until it is withdrawn. */
    void say(int recipient, M message);

    /** Stops saying messages that nobody needs any more. They may not have been sent yet. */
    void withdraw(Selector<M> obsolete);

    /** Ends the machine. The messages that make up its answer stay, for parties that come late. */
    void retire(Predicate<M> isAnswer);

    void advanced();

    void fault(int party, String what);

    void note(Event event);

    Duration hedgeDelay();

    void after(Duration delay, Runnable action);

    <T> void offload(Supplier<T> work, Consumer<T> then);
}
