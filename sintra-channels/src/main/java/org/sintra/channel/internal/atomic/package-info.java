/** The machine of the atomic channel: it orders the lanes by agreeing, slot by slot, on how far each has come. */
@NullMarked
package org.sintra.channel.internal.atomic;

import org.jspecify.annotations.NullMarked;
