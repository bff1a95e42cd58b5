/** A client's side of a service. It has no threads, clocks or sockets, so the simulator runs it unchanged. */
@NullMarked
package org.sintra.service.internal.client;

import org.jspecify.annotations.NullMarked;
