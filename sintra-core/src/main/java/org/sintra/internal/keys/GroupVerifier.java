package org.sintra.internal.keys;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.sintra.crypto.MultiSignature;
import org.sintra.crypto.ThresholdCipher;
import org.sintra.crypto.ThresholdCoin;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.proactive.CurveDomain;
import org.sintra.crypto.internal.rsa.Shares;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Stamped;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** Applies a group's public keys to the digests of statements. Signatures and certificates of the whole term so far are valid. */
final class GroupVerifier implements Verifier {
    private static final int COIN_BYTES = 32;

    private final PublicKeys keys;
    private final Hash group;
    private final Epoch epoch;
    private final Quorums quorums;
    private final List<String> names;
    private final Supplier<ThresholdCoin> coin;
    private final Supplier<ThresholdCipher> cipher;
    private final Map<Statement.Kind, MultiSignature> multis = new ConcurrentHashMap<>();
    private final Map<Role, Shares> rsas = new ConcurrentHashMap<>();

    GroupVerifier(PublicKeys keys, Hash group) {
        this.keys = keys;
        this.group = group;
        this.epoch = keys.lineage().latest();
        this.quorums = epoch.quorums();
        this.names = epoch.names();
        this.coin = Suppliers.memoize(() -> KeyParser.trust(
                ThresholdCoin::decode,
                CurveDomain.publicKey(keys.commitments().of(Role.COIN), Format.COIN_PUBLIC_KEY)));
        this.cipher = Suppliers.memoize(() -> KeyParser.trust(
                ThresholdCipher::decode,
                CurveDomain.publicKey(keys.commitments().of(Role.CIPHER), Format.CIPHER_PUBLIC_KEY)));
    }

    @Override
    public Quorums quorums() {
        return quorums;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public long epoch() {
        return epoch.number();
    }

    @Override
    public long term() {
        return epoch.term();
    }

    /** A label outlives the term, as its ciphertext does. */
    @Override
    public Hash hash(Statement statement) {
        return Purpose.HASH.digest(group, statement.kind() == Statement.Kind.LABEL ? 0 : term(), statement);
    }

    @Override
    public boolean verifySignature(int party, Statement statement, Bytes signature) {
        return party >= 0
                && party < quorums.parties()
                && ofThisTerm(signature)
                        .filter(stamped -> keys.lineage()
                                .at(stamped.epoch())
                                .keyOf(party)
                                .verify(Purpose.SIGNATURE.digest(group, stamped.epoch(), statement), stamped.raw()))
                        .isPresent();
    }

    @Override
    public boolean hasCostlyShares() {
        return keys.commitments().roles().contains(Role.VOTES);
    }

    @Override
    public boolean verifyShare(int party, Statement statement, Bytes share) {
        byte[] digest = digest(Purpose.SHARE, statement);
        return hasCostlyShares()
                ? rsa(Role.certifying(statement.kind())).verify(party, digest, share.unwrap())
                : multi(statement.kind(), epoch()).verifyShare(party, digest, share.unwrap());
    }

    @Override
    public Bytes assembleCertificate(Statement statement, List<Bytes> shares) {
        byte[] digest = digest(Purpose.SHARE, statement);
        List<byte[]> raw = Lists.transform(shares, Bytes::unwrap);
        return stamp(
                hasCostlyShares()
                        ? rsa(Role.certifying(statement.kind())).assemble(digest, raw)
                        : multi(statement.kind(), epoch()).assemble(digest, raw));
    }

    @Override
    public boolean verifyCertificate(Statement statement, Bytes certificate) {
        return ofThisTerm(certificate)
                .filter(stamped -> certifies(stamped, statement))
                .isPresent();
    }

    @Override
    public boolean verifyCoinShare(int party, Statement name, Bytes share) {
        return coin().verifyShare(party, coinName(name), share.unwrap());
    }

    @Override
    public Bytes assembleCoin(Statement name, List<Bytes> shares) {
        return Bytes.wrap(coin().assembleUnchecked(coinName(name), Lists.transform(shares, Bytes::unwrap), COIN_BYTES));
    }

    /** What is signed in this epoch. */
    byte[] digest(Purpose purpose, Statement statement) {
        return purpose.digest(group, epoch(), statement).bytes().unwrap();
    }

    /** An agreement that goes on after a refresh must see the same coins. */
    byte[] coinName(Statement name) {
        return Purpose.COIN.digest(group, term(), name).bytes().unwrap();
    }

    Bytes stamp(byte[] raw) {
        return new Stamped(epoch(), Bytes.wrap(raw)).encode();
    }

    MultiSignature multi(Statement.Kind kind, long number) {
        Function<Statement.Kind, MultiSignature> scheme = unused -> new MultiSignature(
                Lists.transform(keys.lineage().at(number).keys(), PartyKey::verifying), kind.threshold(quorums));
        return number == epoch() ? multis.computeIfAbsent(kind, scheme) : scheme.apply(kind);
    }

    Shares rsa(Role role) {
        return rsas.computeIfAbsent(
                role,
                unused -> new Shares(keys.commitments()
                        .rsa(role)
                        .publicValues(keys.commitments().of(role))));
    }

    ThresholdCipher cipher() {
        return cipher.get();
    }

    /** That of an epoch of this term so far. */
    Optional<ThresholdCipher> cipherOf(long number) {
        if (number < term() || number > epoch()) {
            return Optional.empty();
        }
        return Optional.of(
                number == epoch()
                        ? cipher()
                        : KeyParser.trust(
                                ThresholdCipher::decode,
                                keys.lineage().at(number).sharing().cipher().unwrap()));
    }

    ThresholdCoin coin() {
        return coin.get();
    }

    private Optional<Stamped> ofThisTerm(Bytes encoded) {
        return Stamped.decode(encoded).filter(stamped -> stamped.epoch() >= term() && stamped.epoch() <= epoch());
    }

    private boolean certifies(Stamped certificate, Statement statement) {
        byte[] digest = Purpose.SHARE
                .digest(group, certificate.epoch(), statement)
                .bytes()
                .unwrap();
        return hasCostlyShares()
                ? keys.commitments()
                        .rsa(Role.certifying(statement.kind()))
                        .modulus()
                        .verify(digest, certificate.raw().unwrap())
                : multi(statement.kind(), certificate.epoch())
                        .verify(digest, certificate.raw().unwrap());
    }
}
