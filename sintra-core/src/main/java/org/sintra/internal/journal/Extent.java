package org.sintra.internal.journal;

/**
 * History is readable from {@code oldestSlot} and {@code oldestPosition}, which are 0 until something is pruned.
 *
 * @param wantedPosition what {@code oldestPosition} would be by retention alone, were it not for the pin
 */
public record Extent(long oldestSlot, long oldestPosition, long wantedPosition) {}
