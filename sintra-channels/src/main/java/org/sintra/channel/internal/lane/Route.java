package org.sintra.channel.internal.lane;

import java.util.List;

/** The way from a lane's decided tip to a later one, as far as a party can tell from the batches that it holds. */
public sealed interface Route {
    /** It holds them all; the oldest comes first. */
    record Complete(List<Batch> batches) implements Route {}

    /** It lacks this batch, and perhaps earlier ones. */
    record Missing(Tip tip) implements Route {}

    /** The tip does not extend the decided one, or does so by more than a window. */
    record Invalid() implements Route {}
}
