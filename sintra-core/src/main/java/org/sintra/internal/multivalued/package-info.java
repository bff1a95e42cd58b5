/** The machines for multi-valued agreement, which also decides each slot of a channel. */
@NullMarked
package org.sintra.internal.multivalued;

import org.jspecify.annotations.NullMarked;
