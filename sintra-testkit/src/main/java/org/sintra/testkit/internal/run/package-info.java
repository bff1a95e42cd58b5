/** Turns a seed into a run, and runs into a verdict. */
@NullMarked
package org.sintra.testkit.internal.run;

import org.jspecify.annotations.NullMarked;
