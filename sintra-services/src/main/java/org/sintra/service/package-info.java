/**
 * Services that stay right while fewer than a third of their servers are taken over. Each party runs a {@link
 * org.sintra.service.StateMachine} in a {@link org.sintra.service.ReplicatedService}, and other programs call it through a
 * {@link org.sintra.service.Client}.
 */
@NullMarked
package org.sintra.service;

import org.jspecify.annotations.NullMarked;
