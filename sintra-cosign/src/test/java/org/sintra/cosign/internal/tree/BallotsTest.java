package org.sintra.cosign.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.cosign.internal.tree.Stage.NONCE;

import com.google.common.net.HostAndPort;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.cosign.internal.bls.Libraries;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.roster.Member;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.cosign.internal.tree.TreeMessage.Report;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;

class BallotsTest {
    /** Their sum is the point at infinity, for which the root would blame the subleader. */
    @Test
    void theVotesOfKeysThatCancelOutAreReportedSoThatTheyVerify() throws Exception {
        Bls bls = Libraries.fastest();
        List<BlsSecret> secrets = List.of(secret(BigInteger.TEN), secret(BLS12_381G1.ORDER.subtract(BigInteger.TEN)));
        Members roster = Members.check(
                bls,
                secrets.stream()
                        .map(secret -> Member.of(bls, "twin", HostAndPort.fromParts("unused", 1), secret))
                        .toList());
        Call call = Call.sign(new Cosigner(roster, 0, secrets.get(0)), Bytes.EMPTY, NONCE);
        Ballots ballots = new Ballots(roster, call);
        for (int leaf = 0; leaf < 2; leaf++) {
            Bytes vote = bls.sign(secrets.get(leaf), call.messageOf(Vote.SIGN)).encode();
            ballots.add(new Report(Vote.SIGN, Mask.of(List.of(leaf)), vote));
        }
        List<Integer> culprits = new ArrayList<>();

        assertThat(ballots.drain(culprits::add))
                .allMatch(report -> Ballots.verified(roster, call, report).isPresent())
                .flatMap(report -> report.voters().list())
                .containsExactly(0, 1);
        assertThat(culprits).isEmpty();
    }

    private static BlsSecret secret(BigInteger scalar) throws MalformedException {
        return Decoder.decode(Bytes.wrap(BigIntegers.asUnsignedByteArray(BlsSecret.BYTES, scalar)), BlsSecret::read);
    }
}
