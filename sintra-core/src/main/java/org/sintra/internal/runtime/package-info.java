/**
 * Drives the machines of one node, on one thread, through a network and a scheduler that the simulator can replace.
 */
@NullMarked
package org.sintra.internal.runtime;

import org.jspecify.annotations.NullMarked;
