/** The {@code sintra} command: its arguments, its exit status, and the way it reports a failure. */
@NullMarked
package org.sintra.cli;

import org.jspecify.annotations.NullMarked;
