package org.sintra.channel.internal.atomic;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.atomic.Kept.Reached;
import org.sintra.channel.internal.atomic.Kept.Remembered;
import org.sintra.channel.internal.atomic.Kept.Settled;
import org.sintra.channel.internal.atomic.Trail.Stretch;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.internal.multivalued.MultiValuedMessage;

/**
 * What a party finds in its journal when it starts.
 *
 * @param batches by rising number
 * @param votes what it has said in the slot that it has reached
 * @param unopened the slots of its {@link Backlog}, oldest first
 * @param pages those of its {@link Repeats}, oldest first
 */
record Recalled(
        Reached reached,
        List<Batch> batches,
        List<MultiValuedMessage> votes,
        List<PastSlot> unopened,
        List<Stretch> pages) {

    /** Sorts what it has said, which is given in the order in which it said it. */
    static Recalled from(List<ChannelMessage> said, ChannelState initial) {
        Reached reached = all(said, Reached.class).reduce(new Reached(initial, 0), (earlier, later) -> later);
        List<Batch> batches = all(said, Streamed.class)
                .map(Streamed::batch)
                .sorted(Comparator.comparingLong(batch -> batch.tip().number()))
                .toList();
        return new Recalled(
                reached,
                batches,
                all(said, InSlot.class)
                        .filter(part -> part.slot() == reached.state().slot())
                        .map(InSlot::message)
                        .toList(),
                all(said, Settled.class)
                        .map(record -> PastSlot.of(record, batches))
                        .toList(),
                all(said, Remembered.class).map(Remembered::page).toList());
    }

    private static <T> Stream<T> all(List<ChannelMessage> said, Class<T> type) {
        return said.stream().filter(type::isInstance).map(type::cast);
    }
}
