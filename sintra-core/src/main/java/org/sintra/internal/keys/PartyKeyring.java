package org.sintra.internal.keys;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.sintra.crypto.MultiSignature;
import org.sintra.crypto.ThresholdSignature;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;

/**
 * Applies one party's secret keys to the digests of statements.
 *
 * @param rsaSigners by their thresholds; they are kept because each takes an exponentiation to make
 */
record PartyKeyring(GroupVerifier verifier, Map<Integer, ThresholdSignature.Signer> rsaSigners, SecretKeys secrets)
        implements Keyring {
    @Override
    public int self() {
        return secrets.party();
    }

    @Override
    public Bytes sign(Statement statement) {
        return Bytes.wrap(secrets.signingKey().sign(verifier.digest(Purpose.SIGNATURE, statement)));
    }

    @Override
    public Bytes signShare(Statement statement) {
        ThresholdSignature scheme = verifier.schemeFor(statement);
        ThresholdSignature.Signer signer = scheme instanceof MultiSignature multi
                ? multi.signer(secrets.signingKey())
                : requireNonNull(rsaSigners.get(scheme.threshold()));
        return Bytes.wrap(signer.sign(verifier.digest(Purpose.SHARE, statement)));
    }

    @Override
    public Bytes releaseCoinShare(Statement name) {
        return Bytes.wrap(verifier.coin().release(secrets.coinKey(), verifier.digest(Purpose.COIN, name)));
    }

    @Override
    public Decryptor decryptor() {
        return new PartyDecryptor(verifier.cipher(), secrets.cipherKey());
    }
}
