package org.sintra.internal.keys;

import com.google.common.hash.HashCode;
import org.sintra.crypto.CipherKey;
import org.sintra.crypto.CoinKey;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.internal.Format;
import org.sintra.crypto.internal.SecretShare;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.crypto.internal.rsa.SecretValue;
import org.sintra.crypto.internal.rsa.Shares;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;

/** Applies one party's secret keys to the digests of statements. */
final class PartyKeyring implements Keyring {
    private final GroupVerifier verifier;
    private final int self;
    private final SigningKey signingKey;
    private final Stake stake;
    private final CoinKey coinKey;
    private final CipherKey cipherKey;

    PartyKeyring(GroupVerifier verifier, int self, SigningKey signingKey, Stake stake) {
        this.verifier = verifier;
        this.self = self;
        this.signingKey = signingKey;
        this.stake = stake;
        this.coinKey = KeyParser.trust(
                CoinKey::decode, new SecretShare(self, stake.of(Role.COIN).share()).encode(Format.COIN_KEY));
        this.cipherKey = KeyParser.trust(
                CipherKey::decode, new SecretShare(self, stake.of(Role.CIPHER).share()).encode(Format.CIPHER_KEY));
    }

    @Override
    public int self() {
        return self;
    }

    @Override
    public Verifier verifier() {
        return verifier;
    }

    @Override
    public Bytes sign(Statement statement) {
        return verifier.stamp(signingKey.sign(verifier.digest(Purpose.SIGNATURE, statement)));
    }

    @Override
    public Bytes signShare(Statement statement) {
        byte[] digest = verifier.digest(Purpose.SHARE, statement);
        return verifier.hasCostlyShares()
                ? signShare(Role.certifying(statement.kind()), Modulus.digestOf(digest))
                : Bytes.wrap(verifier.multi(statement.kind(), verifier.epoch())
                        .signer(signingKey)
                        .sign(digest));
    }

    @Override
    public Bytes releaseCoinShare(Statement name) {
        return Bytes.wrap(verifier.coin().release(coinKey, verifier.coinName(name)));
    }

    @Override
    public Decryptor decryptor() {
        return new PartyDecryptor(verifier, cipherKey);
    }

    Bytes signShare(Role role, HashCode digest) {
        Shares shares = verifier.rsa(role);
        return Bytes.wrap(shares.sign(
                new SecretValue(
                        shares.key().modulus().bits(), self, stake.of(role).share()),
                digest));
    }
}
