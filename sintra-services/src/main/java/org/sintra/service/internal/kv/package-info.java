/** The built-in key-value store, and the formats of its commands, replies and snapshots. */
@NullMarked
package org.sintra.service.internal.kv;

import org.jspecify.annotations.NullMarked;
