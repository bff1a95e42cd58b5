package org.sintra.internal.machine;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.internal.wire.Bytes;

/** How far a channel is from the end of its party's term. */
public sealed interface Phase {
    Phase RUNNING = new Running();
    Phase LEFT = new Left();

    record Running() implements Phase {}

    /**
     * The machine takes nothing more from its application, and brings the channel to an end.
     *
     * @param evidence that of the agreed claims on the channel, any of which may be a faulty party's
     * @param listener is told once the end is on disk. It gets none if the channel was closed when the term began
     */
    record WindingDown(List<Bytes> evidence, Consumer<Optional<Ending>> listener) implements Phase {}

    /** The party is no member any more, and has no keys. The channel counts as closed. */
    record Left() implements Phase {}
}
