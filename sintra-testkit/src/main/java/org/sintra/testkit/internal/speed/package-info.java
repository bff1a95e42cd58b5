/** Measures an atomic channel in simulated time, where computing takes none. */
@NullMarked
package org.sintra.testkit.internal.speed;

import org.jspecify.annotations.NullMarked;
