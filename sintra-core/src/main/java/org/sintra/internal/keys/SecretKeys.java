package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.sintra.crypto.CipherKey;
import org.sintra.crypto.CoinKey;
import org.sintra.crypto.RSAKeyShare;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * All that the dealer gave to one party alone.
 *
 * @param group the id of the group that they were dealt for
 * @param rsaShares one for each of the group's RSA keys, in order
 * @param linkKeys one for each other party, in order
 */
record SecretKeys(
        Hash group,
        SigningKey signingKey,
        CoinKey coinKey,
        CipherKey cipherKey,
        ImmutableList<RSAKeyShare> rsaShares,
        ImmutableList<SecretKey> linkKeys) {
    static final int LINK_KEY_BYTES = 32;

    static SecretKey linkKey(byte[] secret) {
        return new SecretKeySpec(secret, "HmacSHA256");
    }

    static SecretKeys decode(Decoder in) throws MalformedException {
        return new SecretKeys(
                in.hash(),
                KeyParser.read(in, SigningKey::decode),
                KeyParser.read(in, CoinKey::decode),
                KeyParser.read(in, CipherKey::decode),
                RsaKeys.readShares(in),
                in.list(
                        0,
                        Limits.MAX_PARTIES - 1,
                        key -> linkKey(key.fixed(LINK_KEY_BYTES).unwrap())));
    }

    byte[] encode() {
        return new Encoder()
                .hash(group)
                .bytes(Bytes.wrap(signingKey.encode()))
                .bytes(Bytes.wrap(coinKey.encode()))
                .bytes(Bytes.wrap(cipherKey.encode()))
                .list(rsaShares, (share, out) -> out.bytes(Bytes.wrap(share.encode())))
                .list(linkKeys, (key, out) -> out.fixed(Bytes.wrap(key.getEncoded())))
                .toBytes()
                .unwrap();
    }

    int party() {
        return coinKey.party();
    }

    SecretKey linkKeyFor(int peer) {
        checkArgument(
                peer >= 0 && peer <= linkKeys.size() && peer != party(), "party %s is no peer of %s", peer, party());
        return linkKeys.get(peer < party() ? peer : peer - 1);
    }

    /** Whether these are the secrets behind one party's public keys. */
    boolean match(PublicKeys keys) {
        return keys.coin().accepts(coinKey)
                && keys.cipher().accepts(cipherKey)
                && cipherKey.party() == party()
                && keys.verifyingKeys().get(party()).equals(signingKey.verifyingKey())
                && keys.rsa().accept(party(), rsaShares)
                && linkKeys.size() == keys.parties().size() - 1;
    }

    @Override
    public String toString() {
        return "SecretKeys[party " + party() + "]";
    }
}
