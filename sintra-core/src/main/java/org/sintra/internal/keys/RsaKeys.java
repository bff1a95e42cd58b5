package org.sintra.internal.keys;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sintra.crypto.RSAKeyShare;
import org.sintra.crypto.RSAThresholdSignature;
import org.sintra.crypto.ThresholdSignature;
import org.sintra.internal.group.Certificates;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * The public keys of a group's RSA certificates: one for each distinct threshold, the lowest first. Kinds of statement
 * that share a key are kept apart by their digests. A group with multi-signatures has none.
 */
record RsaKeys(ImmutableList<RSAThresholdSignature> schemes) {
    /** The kinds that certificates are made for. */
    private static final List<Statement.Kind> KINDS =
            List.of(Statement.Kind.ECHO, Statement.Kind.PROPOSAL, Statement.Kind.PRE_VOTE, Statement.Kind.MAIN_VOTE);

    /** New keys with all their shares. */
    record Dealing(List<RSAThresholdSignature.Dealing> each) {
        RsaKeys publicKeys() {
            return new RsaKeys(
                    each.stream().map(RSAThresholdSignature.Dealing::scheme).collect(toImmutableList()));
        }

        ImmutableList<RSAKeyShare> sharesOf(int party) {
            return each.stream().map(dealing -> dealing.keys().get(party)).collect(toImmutableList());
        }
    }

    static Dealing deal(GroupSpec spec, SecureRandom random, Dealer.Progress progress) {
        List<RSAThresholdSignature.Dealing> each = new ArrayList<>();
        if (spec.certificates() instanceof Certificates.Rsa rsa) {
            List<Integer> thresholds = thresholds(spec.quorums());
            for (int threshold : thresholds) {
                each.add(RSAThresholdSignature.deal(
                        spec.parties().size(),
                        threshold,
                        rsa.bits(),
                        random,
                        found -> progress.update(2 * each.size() + found, 2 * thresholds.size())));
            }
        }
        return new Dealing(each);
    }

    static RsaKeys read(Decoder in) throws MalformedException {
        return new RsaKeys(in.list(0, KINDS.size(), key -> KeyParser.read(key, RSAThresholdSignature::decode)));
    }

    static ImmutableList<RSAKeyShare> readShares(Decoder in) throws MalformedException {
        return in.list(0, KINDS.size(), share -> KeyParser.read(share, RSAKeyShare::decode));
    }

    Bytes encode() {
        return new Encoder()
                .list(schemes, (scheme, out) -> out.bytes(Bytes.wrap(scheme.encode())))
                .toBytes();
    }

    Certificates certificates() {
        return schemes.isEmpty()
                ? Certificates.MULTI
                : new Certificates.Rsa(schemes.get(0).bits());
    }

    /** Whether these are no keys, or the very ones that such a group needs. */
    boolean fit(Quorums quorums) {
        return schemes.isEmpty()
                || (Lists.transform(schemes, RSAThresholdSignature::threshold).equals(thresholds(quorums))
                        && schemes.stream()
                                .allMatch(scheme -> scheme.parties() == quorums.parties()
                                        && scheme.bits() == schemes.get(0).bits()));
    }

    /** Whether these are that party's shares of all the keys, in order. */
    boolean accept(int party, List<RSAKeyShare> shares) {
        return shares.size() == schemes.size()
                && IntStream.range(0, shares.size())
                        .allMatch(i ->
                                shares.get(i).party() == party && schemes.get(i).accepts(shares.get(i)));
    }

    RSAThresholdSignature schemeOf(int threshold) {
        return schemes.stream()
                .filter(scheme -> scheme.threshold() == threshold)
                .findFirst()
                .orElseThrow();
    }

    /** A signer for each threshold, from shares that these keys {@link #accept}. */
    Map<Integer, ThresholdSignature.Signer> signers(List<RSAKeyShare> shares) {
        return IntStream.range(0, schemes.size())
                .boxed()
                .collect(Collectors.toUnmodifiableMap(
                        i -> schemes.get(i).threshold(), i -> schemes.get(i).signer(shares.get(i))));
    }

    private static List<Integer> thresholds(Quorums quorums) {
        return KINDS.stream()
                .map(kind -> kind.threshold(quorums))
                .distinct()
                .sorted()
                .toList();
    }
}
