/** Runs whole groups of processes against the targets for speed, and draws the plots. */
@NullMarked
package org.sintra.bench.suite;

import org.jspecify.annotations.NullMarked;
