package org.sintra.testkit.codec;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.sintra.broadcast.ClosingCodecs;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.Certifier;

/** Signatures, shares and certificates, under real keys. */
public final class ProofCodecs {
    private static final Scope SCOPE = new InstanceId("orders").scope(InstanceKind.BINARY_AGREEMENT);

    private ProofCodecs() {}

    public static List<Codec<?>> all() {
        List<Membership> members = KeyCodecs.members(4);
        Keyring keyring = members.get(1).keyring();
        Verifier verifier = keyring.verifier();
        Statement vote = Votes.preVote(SCOPE, 1, true);
        Statement coin = CoinToss.nameOf(SCOPE, 1);
        Certifier rsa = Certifier.of("codecs", verifier.quorums(), true);
        List<Bytes> rsaShares = IntStream.range(0, 3)
                .mapToObj(party -> rsa.signShare(party, vote))
                .toList();
        return List.of(
                Codec.proof(
                        "signature", List.of(keyring.sign(vote)), input -> verifier.verifySignature(1, vote, input)),
                Codec.proof("share", List.of(keyring.signShare(vote)), input -> verifier.verifyShare(1, vote, input)),
                Codec.proof(
                        "coin share",
                        List.of(keyring.releaseCoinShare(coin)),
                        input -> verifier.verifyCoinShare(1, coin, input)),
                certificate(vote, members),
                // Its set of signers takes a second byte.
                certificate(Votes.proposal(SCOPE, true), KeyCodecs.members(9)),
                ClosingCodecs.checked(members),
                Codec.proof("RSA share", List.of(rsaShares.get(1)), input -> rsa.verifyShare(1, vote, input)),
                Codec.proof(
                        "RSA certificate",
                        List.of(rsa.assemble(vote, rsaShares)),
                        input -> rsa.verifyCertificate(vote, input)));
    }

    /** One for each set of signers. */
    public static List<Bytes> certificatesOn(Statement statement, List<Membership> members) {
        Verifier verifier = members.get(0).group().verifier();
        Set<Bytes> shares = new LinkedHashSet<>(
                Lists.transform(members, member -> member.keyring().signShare(statement)));
        return Sets.combinations(shares, statement.kind().threshold(verifier.quorums())).stream()
                .map(some -> verifier.assembleCertificate(statement, List.copyOf(some)))
                .toList();
    }

    private static Codec<?> certificate(Statement statement, List<Membership> members) {
        Verifier verifier = members.get(0).group().verifier();
        return Codec.proof(
                "certificate among " + members.size(),
                certificatesOn(statement, members),
                input -> verifier.verifyCertificate(statement, input));
    }
}
