/** What the faulty parties of a simulation do. */
@NullMarked
package org.sintra.testkit.internal.adversary;

import org.jspecify.annotations.NullMarked;
