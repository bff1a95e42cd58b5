package org.sintra.internal.machine;

import java.util.List;

/**
 * How a channel stands at one party.
 *
 * @param position that of the next message to be ordered or delivered
 * @param backlogBytes the batches that the party holds and that have no position yet
 * @param lags by party, how far it is behind by its own word: in slots, or without total order in batches
 */
public record Gauge(long position, long backlogBytes, long fastSlots, long slowSlots, List<Long> lags) {}
