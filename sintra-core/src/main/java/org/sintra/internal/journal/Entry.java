package org.sintra.internal.journal;

import java.util.List;
import org.sintra.internal.wire.Bytes;

/** A piece of history, with the data of the records that were attached to it. */
public record Entry(long slot, long position, Bytes data, List<Bytes> attached) {}
