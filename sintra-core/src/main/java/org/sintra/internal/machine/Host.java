package org.sintra.internal.machine;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.sintra.internal.wire.Bytes;

/** The runtime, as the outermost machine of an instance sees it. The machines nested in it get a {@link Context} only. */
public interface Host<M> {
    /** The recipient of a message for all parties, this one included. */
    int EVERYONE = -1;

    /** The recipient of a message that is only kept in the journal. */
    int NOBODY = -2;

    /** Picks out things that were said. */
    @FunctionalInterface
    interface Selector<M> {
        boolean selects(int recipient, M message);
    }

    Keyring keyring();

    Scope scope();

    /** Says a message once all so far is on disk, and again after every reconnect and restart until it is withdrawn. */
    void say(int recipient, M message);

    /** Stops saying messages that nobody needs any more. They may not have been sent yet. */
    void withdraw(Selector<M> obsolete);

    /** Sends these peers no {@link Message#isLive live} messages. One that a later call leaves out gets those that stand. */
    void spare(PartySet peers);

    /** Ends the machine. The messages that make up its answer stay, for parties that come late. */
    void retire(Predicate<M> isAnswer, Bytes outcome);

    /**
     * Says that the instance has ended for the application, and that this is on disk. The machine writes nothing more, and
     * serves parties that come late for as long as the node has room for it.
     */
    void rest();

    /** Runs the action when all that has been said, kept and archived is on disk: at once, if it is. */
    void whenDurable(Runnable action);

    Archive<M> archive();

    /** It is the same for as long as the machine runs. */
    Phase phase();

    /**
     * Present if this party has lost a journal in which it may have taken part in the instance; drawn at random after the
     * loss. The party is then mute: its binding messages are dropped, until the machine calls {@link #unmute}.
     */
    Optional<Bytes> comebackNonce();

    void unmute();

    void advanced();

    void fault(int party, String what);

    void note(Event event);

    Duration hedgeDelay();

    void after(Duration delay, Runnable action);

    <T> void offload(Supplier<T> work, Consumer<T> then);
}
