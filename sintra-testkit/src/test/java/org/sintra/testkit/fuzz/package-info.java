/** What Jazzer fuzzes on demand. The ordinary build runs only the targets' seeds, without Jazzer. */
@NullMarked
package org.sintra.testkit.fuzz;

import org.jspecify.annotations.NullMarked;
