package org.sintra.testkit.internal.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/**
 * The real verifier, spared from checking what the real keys are known to have made. All else, and so every forgery,
 * goes to the real one. That makes a run several times faster and changes no answer.
 */
final class MemoVerifier implements Verifier {
    enum Use {
        SIGNATURE,
        SHARE,
        COIN_SHARE,
        CERTIFICATE
    }

    private record Made(Use use, Statement statement, Bytes bytes) {}

    private static final int NOBODY = -1;

    private final Verifier real;
    private final Certifier certifier;
    private final Consumer<Statement> onCertificate;
    private final Map<Made, Integer> makers = new HashMap<>();
    private final Map<Statement, Bytes> coins = new HashMap<>();
    private final Map<Statement, Bytes> rsaSignatures = new HashMap<>();
    private long signatureChecks;

    MemoVerifier(Verifier real, Certifier certifier, Consumer<Statement> onCertificate) {
        this.real = real;
        this.certifier = certifier;
        this.onCertificate = onCertificate;
    }

    Bytes made(Use use, int party, Statement statement, Bytes bytes) {
        makers.put(new Made(use, statement, bytes), party);
        return bytes;
    }

    /** How many Ed25519 signatures the real verifier would have checked. */
    long signatureChecks() {
        return signatureChecks;
    }

    @Override
    public Quorums quorums() {
        return real.quorums();
    }

    @Override
    public List<String> names() {
        return real.names();
    }

    @Override
    public long epoch() {
        return real.epoch();
    }

    @Override
    public long term() {
        return real.term();
    }

    @Override
    public Hash hash(Statement statement) {
        return real.hash(statement);
    }

    @Override
    public boolean verifySignature(int party, Statement statement, Bytes signature) {
        signatureChecks++;
        return isMadeBy(party, Use.SIGNATURE, statement, signature)
                || real.verifySignature(party, statement, signature);
    }

    @Override
    public boolean hasCostlyShares() {
        return certifier instanceof SmallRsa;
    }

    @Override
    public boolean verifyShare(int party, Statement statement, Bytes share) {
        signatureChecks++;
        return isMadeBy(party, Use.SHARE, statement, share) || certifier.verifyShare(party, statement, share);
    }

    @Override
    public Bytes assembleCertificate(Statement statement, List<Bytes> shares) {
        boolean isSound = areSound(Use.SHARE, statement, shares);
        // An RSA signature is the same from any shares.
        Bytes certificate = isSound && hasCostlyShares()
                ? rsaSignatures.computeIfAbsent(statement, unused -> certifier.assemble(statement, shares))
                : certifier.assemble(statement, shares);
        if (isSound) {
            made(Use.CERTIFICATE, NOBODY, statement, certificate);
        }
        // A share whose proof alone is damaged still makes a certificate.
        if (isCertificate(statement, certificate)) {
            onCertificate.accept(statement);
        }
        return certificate;
    }

    @Override
    public boolean verifyCertificate(Statement statement, Bytes certificate) {
        signatureChecks += statement.kind().threshold(quorums());
        return isCertificate(statement, certificate);
    }

    @Override
    public boolean verifyCoinShare(int party, Statement name, Bytes share) {
        return isMadeBy(party, Use.COIN_SHARE, name, share) || real.verifyCoinShare(party, name, share);
    }

    @Override
    public Bytes assembleCoin(Statement name, List<Bytes> shares) {
        return areSound(Use.COIN_SHARE, name, shares)
                ? coins.computeIfAbsent(name, unused -> real.assembleCoin(name, shares))
                : real.assembleCoin(name, shares);
    }

    private boolean isCertificate(Statement statement, Bytes certificate) {
        return isMadeBy(NOBODY, Use.CERTIFICATE, statement, certificate)
                || certifier.verifyCertificate(statement, certificate);
    }

    private boolean isMadeBy(int party, Use use, Statement statement, Bytes bytes) {
        return Objects.equals(makers.get(new Made(use, statement, bytes)), party);
    }

    private boolean areSound(Use use, Statement statement, List<Bytes> shares) {
        return Set.copyOf(shares).size() >= statement.kind().threshold(quorums())
                && shares.stream().allMatch(share -> makers.containsKey(new Made(use, statement, share)));
    }
}
