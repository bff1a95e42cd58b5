/** Snapshots on a disk, and fetching one from other parties. Nothing here is thread-safe. */
@NullMarked
package org.sintra.service.internal.snapshot;

import org.jspecify.annotations.NullMarked;
