/** Gives a replica and a client their threads, clocks and connections. */
@NullMarked
package org.sintra.service.internal.driver;

import org.jspecify.annotations.NullMarked;
