package org.sintra.internal.journal;

/**
 * History is readable from {@code oldestSlot} and {@code oldestPosition}, which are 0 until something is pruned.
 * After a {@link Change.Forget} they are the slot after the last entry, and that entry's position.
 *
 * @param wantedPosition what {@code oldestPosition} would be by retention alone, were it not for the pin
 */
public record Extent(long oldestSlot, long oldestPosition, long wantedPosition) {}
