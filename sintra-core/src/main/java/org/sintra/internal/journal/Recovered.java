package org.sintra.internal.journal;

import java.util.NavigableMap;
import org.sintra.internal.wire.Bytes;

/** An instance's log as it was found, with its live records by number. All of it is synced. */
public record Recovered(InstanceLog log, NavigableMap<Long, Bytes> live, Extent extent) {}
