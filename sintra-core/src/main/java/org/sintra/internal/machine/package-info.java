/** What every protocol machine is made of. Machines are deterministic: no threads, clocks, I/O or randomness. */
@NullMarked
package org.sintra.internal.machine;

import org.jspecify.annotations.NullMarked;
