package org.sintra.internal.machine;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/**
 * The full name of a machine: its instance, then its place in each machine that contains it. Each step is encoded with
 * its length, so different paths never have the same bytes.
 */
public record Scope(Bytes encoded) {
    public Scope child(String role, long index) {
        return new Scope(new Encoder().fixed(encoded).text(role).number(index).toBytes());
    }
}
