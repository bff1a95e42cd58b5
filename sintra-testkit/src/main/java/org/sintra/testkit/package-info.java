/** Tests for an application's own code, in a simulated group. */
@NullMarked
package org.sintra.testkit;

import org.jspecify.annotations.NullMarked;
