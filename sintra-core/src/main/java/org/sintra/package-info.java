/**
 * Nodes and groups. A {@link org.sintra.Node} is one party of a group; protocols from {@code org.sintra.broadcast},
 * {@code org.sintra.agreement} and {@code org.sintra.channel} run on it.
 *
 * <p>Of a group's n parties, up to t &lt; n/3 may be Byzantine, and the network may delay any message for any time.
 * Every class is thread-safe. A caller's mistake throws; a peer's misbehaviour never does.
 */
@NullMarked
package org.sintra;

import org.jspecify.annotations.NullMarked;
