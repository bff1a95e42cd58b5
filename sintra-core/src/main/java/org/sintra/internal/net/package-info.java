/** What the runtime needs of a network, whether TCP or the simulator provides it. */
@NullMarked
package org.sintra.internal.net;

import org.jspecify.annotations.NullMarked;
