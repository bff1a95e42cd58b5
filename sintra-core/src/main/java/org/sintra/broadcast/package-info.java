/** Broadcasts: one payload from one sender to every party. */
@NullMarked
package org.sintra.broadcast;

import org.jspecify.annotations.NullMarked;
