/** For each protocol: what its application does in a simulation, and the checks of what the protocol promises it. */
@NullMarked
package org.sintra.testkit.internal.scenario;

import org.jspecify.annotations.NullMarked;
