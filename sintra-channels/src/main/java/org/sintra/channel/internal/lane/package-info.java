/** Lanes: each party's messages, as a chain of signed batches that flows without waiting for agreement. */
@NullMarked
package org.sintra.channel.internal.lane;

import org.jspecify.annotations.NullMarked;
