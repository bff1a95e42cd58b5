/** Gives the machine a thread, a clock and TCP connections. */
@NullMarked
package org.sintra.cosign.internal.station;

import org.jspecify.annotations.NullMarked;
