/**
 * One party's side of a service. It has no threads, clocks or sockets, so the simulator runs it unchanged. Its calls block
 * on the state machine and on the snapshots' disk.
 */
@NullMarked
package org.sintra.service.internal.replica;

import org.jspecify.annotations.NullMarked;
