/**
 * Services that stay right while fewer than a third of their servers are taken over. Each party runs a {@link
 * org.sintra.service.StateMachine} in a {@link org.sintra.service.ReplicatedService}, and other programs call it
 * through a {@link org.sintra.service.Client}.
 *
 * <p>A client's call has a deadline, which is 30 s unless it is given. When that passes or the client closes, the call
 * ends in a {@link org.sintra.service.RequestException}, whose class tells whether the request was applied.
 */
@NullMarked
package org.sintra.service;

import org.jspecify.annotations.NullMarked;
