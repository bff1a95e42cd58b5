/** The reliable and the consistent channel, in which each lane is delivered by itself and nothing is agreed on. */
@NullMarked
package org.sintra.channel.internal.fifo;

import org.jspecify.annotations.NullMarked;
