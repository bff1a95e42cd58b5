/** {@code sintra demo}: a whole group of processes on this machine, one of which is killed and restarted. */
@NullMarked
package org.sintra.cli.demo;

import org.jspecify.annotations.NullMarked;
