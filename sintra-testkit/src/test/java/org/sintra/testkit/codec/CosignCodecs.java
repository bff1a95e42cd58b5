package org.sintra.testkit.codec;

import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.bytes;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.hashes;
import static org.sintra.testkit.codec.Values.party;
import static org.sintra.testkit.codec.Values.payloads;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.roster.Cosignature;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.cosign.internal.tree.Call;
import org.sintra.cosign.internal.tree.TreeMessage;
import org.sintra.cosign.internal.tree.Vote;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;

/** What witnesses send, and the signature that they make. */
final class CosignCodecs {
    /** The last byte of a mask has bits to spare. */
    private static final int WITNESSES = 11;

    private CosignCodecs() {}

    static List<Codec<?>> all() {
        Arbitrary<Mask> masks = party(WITNESSES).set().map(Mask::of);
        Arbitrary<Bytes> points = bytes(Bls.SIGNATURE_BYTES, Bls.SIGNATURE_BYTES);
        Arbitrary<Call> calls = combine(
                        hashes(),
                        party(Members.MAX_SIZE),
                        hashes(),
                        Arbitraries.integers().between(0, Call.MAX_STATEMENT_BYTES),
                        bytes(Call.NONCE_BYTES, Call.NONCE_BYTES),
                        points)
                .as(Call::new);
        return List.of(
                message("offer", calls.map(TreeMessage.Offer::new)),
                message("answer to an offer", flags().map(TreeMessage.Willing::new)),
                message("task", combine(masks, payloads().optional(0.5)).as(TreeMessage.Task::new)),
                message(
                        "report",
                        combine(Arbitraries.of(Vote.class), masks, points).as(TreeMessage.Report::new)),
                Codec.of(
                        "collective signature",
                        combine(hashes(), hashes(), payloads(), points).as(Cosignature::new),
                        Cosignature::encode,
                        input -> Decoder.decode(input, Cosignature::read)));
    }

    private static Codec<TreeMessage> message(String name, Arbitrary<TreeMessage> values) {
        return Codec.of(
                name,
                values,
                message -> message.encode(WITNESSES).joined(),
                input -> Decoder.decode(input, in -> TreeMessage.read(in, WITNESSES)));
    }
}
