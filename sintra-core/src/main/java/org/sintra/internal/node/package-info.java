/** Gives the runtime real threads, a real clock and TCP, and makes it safe to call from any thread. */
@NullMarked
package org.sintra.internal.node;

import org.jspecify.annotations.NullMarked;
