/** A disk for the simulator, which fails and crashes as a seed dictates. */
@NullMarked
package org.sintra.testkit.internal.disk;

import org.jspecify.annotations.NullMarked;
