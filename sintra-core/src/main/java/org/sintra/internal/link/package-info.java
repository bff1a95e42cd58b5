/**
 * Authenticated TCP links between the parties, on one Netty event loop.
 *
 * <p>{@code TcpNetwork} has a {@code Peer} for each other party. A {@code Dialer} calls it for one kind of traffic and
 * the {@code Acceptor} takes its call for the other. Once a {@code Handshake} has proved who is there, the socket
 * becomes a {@code Connection}. The handshake, the frames, {@code Liveness} and {@code Lobby} know no sockets, and
 * {@code LinkLimits} holds every bound and timing.
 */
@NullMarked
package org.sintra.internal.link;

import org.jspecify.annotations.NullMarked;
