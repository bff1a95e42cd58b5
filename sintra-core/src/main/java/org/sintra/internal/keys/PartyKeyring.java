package org.sintra.internal.keys;

import org.sintra.crypto.ThresholdSignature;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;

/** Applies one party's secret keys to the digests of statements. */
record PartyKeyring(GroupVerifier verifier, SecretKeys secrets) implements Keyring {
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
        ThresholdSignature.Signer signer = verifier.schemeFor(statement).signer(secrets.signingKey());
        return Bytes.wrap(signer.sign(verifier.digest(Purpose.SHARE, statement)));
    }

    @Override
    public Bytes releaseCoinShare(Statement name) {
        return Bytes.wrap(verifier.coin().release(secrets.coinKey(), verifier.digest(Purpose.COIN, name)));
    }
}
