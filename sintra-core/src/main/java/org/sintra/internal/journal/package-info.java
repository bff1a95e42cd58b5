/**
 * What a party keeps across restarts: a segmented, checksummed, append-only log for each protocol instance. It starts
 * no threads, and is deterministic given its {@link Disk} and its random source. The format is in {@code
 * docs/journal.md}.
 */
@NullMarked
package org.sintra.internal.journal;

import org.jspecify.annotations.NullMarked;
