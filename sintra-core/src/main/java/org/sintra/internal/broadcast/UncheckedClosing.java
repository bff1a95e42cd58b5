package org.sintra.internal.broadcast;

import java.util.Optional;
import org.sintra.internal.machine.Certificate;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** What claims to be a {@link Closing}. */
public record UncheckedClosing(Bytes payload, Bytes certificate) {
    public static UncheckedClosing read(Decoder in, int maxPayloadBytes) throws MalformedException {
        return new UncheckedClosing(in.bytes(maxPayloadBytes), in.bytes(Limits.MAX_CERTIFICATE_BYTES));
    }

    public Encoder write(Encoder out) {
        return out.bytes(payload).bytes(certificate);
    }

    public Optional<Closing> check(Verifier verifier, Scope broadcast) {
        Statement echo = Closing.echoOf(broadcast, Closing.hashOf(verifier, broadcast, payload));
        return Certificate.check(verifier, echo, certificate).map(checked -> new Closing(payload, checked));
    }
}
