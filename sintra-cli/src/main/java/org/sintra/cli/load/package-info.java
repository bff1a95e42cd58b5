/** What runs in each process of a benchmark: it sends, times and checks messages, whatever system carries them. */
@NullMarked
package org.sintra.cli.load;

import org.jspecify.annotations.NullMarked;
