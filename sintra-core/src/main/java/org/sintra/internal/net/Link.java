package org.sintra.internal.net;

import org.sintra.internal.wire.Traffic;

/** The connection to one peer for one kind of traffic. */
public record Link(int peer, Traffic traffic) {}
