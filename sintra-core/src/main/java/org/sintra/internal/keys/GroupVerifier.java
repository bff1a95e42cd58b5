package org.sintra.internal.keys;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.sintra.crypto.MultiSignature;
import org.sintra.crypto.ThresholdCipher;
import org.sintra.crypto.ThresholdCoin;
import org.sintra.crypto.ThresholdSignature;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** Applies a group's public keys to the digests of statements. */
final class GroupVerifier implements Verifier {
    private static final int COIN_BYTES = 32;

    private final Quorums quorums;
    private final PublicKeys keys;
    private final Hash group;
    private final Map<Statement.Kind, ThresholdSignature> schemes = new ConcurrentHashMap<>();

    GroupVerifier(Quorums quorums, PublicKeys keys, Hash group) {
        this.quorums = quorums;
        this.keys = keys;
        this.group = group;
    }

    @Override
    public Quorums quorums() {
        return quorums;
    }

    @Override
    public Hash hash(Statement statement) {
        return Purpose.HASH.digest(group, statement);
    }

    @Override
    public boolean verifySignature(int party, Statement statement, Bytes signature) {
        return party >= 0
                && party < quorums.parties()
                && keys.verifyingKeys().get(party).verify(digest(Purpose.SIGNATURE, statement), signature.unwrap());
    }

    @Override
    public boolean hasCostlyShares() {
        return !keys.rsa().schemes().isEmpty();
    }

    @Override
    public boolean verifyShare(int party, Statement statement, Bytes share) {
        return schemeFor(statement).verifyShare(party, digest(Purpose.SHARE, statement), share.unwrap());
    }

    @Override
    public Bytes assembleCertificate(Statement statement, List<Bytes> shares) {
        return Bytes.wrap(schemeFor(statement)
                .assemble(digest(Purpose.SHARE, statement), Lists.transform(shares, Bytes::unwrap)));
    }

    @Override
    public boolean verifyCertificate(Statement statement, Bytes certificate) {
        return schemeFor(statement).verify(digest(Purpose.SHARE, statement), certificate.unwrap());
    }

    @Override
    public boolean verifyCoinShare(int party, Statement name, Bytes share) {
        return coin().verifyShare(party, digest(Purpose.COIN, name), share.unwrap());
    }

    @Override
    public Bytes assembleCoin(Statement name, List<Bytes> shares) {
        return Bytes.wrap(coin().assembleUnchecked(
                        digest(Purpose.COIN, name), Lists.transform(shares, Bytes::unwrap), COIN_BYTES));
    }

    byte[] digest(Purpose purpose, Statement statement) {
        return purpose.digest(group, statement).bytes().unwrap();
    }

    ThresholdSignature schemeFor(Statement statement) {
        return schemes.computeIfAbsent(statement.kind(), kind -> schemeOf(kind.threshold(quorums)));
    }

    private ThresholdSignature schemeOf(int threshold) {
        return hasCostlyShares() ? keys.rsa().schemeOf(threshold) : new MultiSignature(keys.verifyingKeys(), threshold);
    }

    ThresholdCipher cipher() {
        return keys.cipher();
    }

    ThresholdCoin coin() {
        return keys.coin();
    }
}
