/** {@code sintra simulate}: runs the simulator's seeds. */
@NullMarked
package org.sintra.cli.simulate;

import org.jspecify.annotations.NullMarked;
