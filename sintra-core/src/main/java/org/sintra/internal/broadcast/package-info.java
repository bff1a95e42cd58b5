/** The machines for reliable and consistent broadcast. */
@NullMarked
package org.sintra.internal.broadcast;

import org.jspecify.annotations.NullMarked;
