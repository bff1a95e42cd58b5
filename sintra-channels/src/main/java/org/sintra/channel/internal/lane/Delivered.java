package org.sintra.channel.internal.lane;

import org.sintra.internal.wire.Bytes;

/** A delivery, for the library's own services. */
public record Delivered(long term, long position, int sender, long sequence, boolean isRelayed, Bytes payload) {}
