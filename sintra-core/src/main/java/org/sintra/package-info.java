/**
 * Nodes and groups. A {@link org.sintra.Node} is one party of a group; protocols from {@code org.sintra.broadcast},
 * {@code org.sintra.agreement} and {@code org.sintra.channel} run on it.
 *
 * <p>Of a group's n parties, up to t &lt; n/3 may be Byzantine, and the network may delay any message for any time. A
 * caller's mistake throws; a peer's misbehaviour never does.
 *
 * <p>In all of the library's packages, every class is thread-safe. No argument may be null, and no result is. No array is
 * kept or shared, and no collection that is returned can be changed. A call that declares {@link InterruptedException}
 * has a form with a {@link java.time.Duration}. Cancelling a future withdraws nothing that was sent.
 *
 * <p>A later release may add subclasses to a sealed class and constants to an enum. The wording of messages and of
 * {@code toString} may change, unless it is specified.
 */
@NullMarked
package org.sintra;

import org.jspecify.annotations.NullMarked;
