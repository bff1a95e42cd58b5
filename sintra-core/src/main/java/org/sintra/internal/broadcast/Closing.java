package org.sintra.internal.broadcast;

import org.sintra.internal.machine.Certificate;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** A payload with the certificate of a quorum's echoes: proof that its broadcast can deliver nothing else. */
public record Closing(Bytes payload, Certificate certificate) {
    public static Hash hashOf(Verifier verifier, Scope broadcast, Bytes payload) {
        return verifier.hash(new Statement(broadcast, Statement.Kind.PAYLOAD, 0, payload));
    }

    public static Statement echoOf(Scope broadcast, Hash payload) {
        return new Statement(broadcast, Statement.Kind.ECHO, 0, payload.bytes());
    }

    public UncheckedClosing unchecked() {
        return new UncheckedClosing(payload, certificate.bytes());
    }
}
