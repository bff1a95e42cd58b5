package org.sintra.broadcast;

import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.party;

import java.util.List;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.UncheckedClosing;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;
import org.sintra.testkit.codec.Codec;
import org.sintra.testkit.codec.MessageGenerators;
import org.sintra.testkit.codec.ProofCodecs;

/** A closing as an application holds it. */
public final class ClosingCodecs {
    private ClosingCodecs() {}

    public static Codec<?> unchecked() {
        return Codec.of(
                "closing",
                combine(party(Limits.MAX_PARTIES), MessageGenerators.closings()).as(ClosingFormat::new),
                format -> Bytes.wrap(format.encode()),
                input -> ClosingFormat.decode(input.unwrap()));
    }

    public static Codec<?> checked(List<Membership> members) {
        Verifier verifier = members.get(0).group().verifier();
        InstanceId id = new InstanceId("news", 1);
        Scope scope = id.scope(InstanceKind.CONSISTENT_BROADCAST);
        Bytes payload = Bytes.utf8("buy 10");
        List<Bytes> genuine =
                ProofCodecs.certificatesOn(Closing.echoOf(scope, Closing.hashOf(verifier, scope, payload)), members)
                        .stream()
                        .map(certificate -> new ClosingFormat(id.sender(), new UncheckedClosing(payload, certificate)))
                        .map(format -> Bytes.wrap(format.encode()))
                        .toList();
        return Codec.proof(
                "checked closing",
                genuine,
                input -> ClosingFormat.check(verifier, id.pid(), input.unwrap()).isPresent());
    }
}
