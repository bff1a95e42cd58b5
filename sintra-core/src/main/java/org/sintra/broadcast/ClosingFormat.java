package org.sintra.broadcast;

import java.util.Optional;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** A closing as the application sees it: a format version, the sender's index, the payload and the certificate. */
record ClosingFormat(int sender, UncheckedClosing closing) {
    private static final int VERSION = 1;

    static ClosingFormat decode(byte[] bytes) throws MalformedException {
        return Decoder.decode(Bytes.wrap(bytes), in -> {
            long version = in.number();
            if (version != VERSION) {
                throw new MalformedException("its format version is " + version + ", not " + VERSION);
            }
            return new ClosingFormat(
                    in.number(Limits.MAX_PARTIES - 1), UncheckedClosing.read(in, Limits.MAX_PAYLOAD_BYTES));
        });
    }

    /** The closing in these bytes, if it is that of the broadcast with this protocol id. */
    static Optional<Closing> check(Verifier verifier, String pid, byte[] bytes) {
        ClosingFormat format;
        try {
            format = decode(bytes);
        } catch (MalformedException e) {
            return Optional.empty();
        }
        String suffix = "." + format.sender();
        if (!pid.endsWith(suffix)) {
            return Optional.empty();
        }
        String basepid = pid.substring(0, pid.length() - suffix.length());
        if (InstanceId.problemWith(basepid).isPresent()) {
            return Optional.empty();
        }
        Scope scope = new InstanceId(basepid, format.sender()).scope(InstanceKind.CONSISTENT_BROADCAST);
        return format.closing().check(verifier, scope);
    }

    byte[] encode() {
        return closing.write(new Encoder().number(VERSION).number(sender))
                .toBytes()
                .toArray();
    }
}
