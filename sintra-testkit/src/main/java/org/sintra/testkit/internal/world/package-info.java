/** Real engines and machines on a simulated network and clock. Everything that happens follows from one seed. */
@NullMarked
package org.sintra.testkit.internal.world;

import org.jspecify.annotations.NullMarked;
