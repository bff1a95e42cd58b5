package org.sintra.internal.keys;

import static org.sintra.testkit.codec.Values.bytes;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.crypto.CoinKey;
import org.sintra.crypto.RSAKeyShare;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.ThresholdCoin;
import org.sintra.crypto.VerifyingKey;
import org.sintra.crypto.internal.Threshold;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.crypto.internal.rsa.PublicValues;
import org.sintra.crypto.internal.rsa.SecretValue;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.testkit.codec.Codec;
import org.sintra.testkit.codec.MemoryFiles;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.SmallRsa;

/** Keys, the bodies of the key files, and the envelope around those. */
public final class KeyCodecs {
    private KeyCodecs() {}

    public static List<Membership> members(int parties) {
        return DealtKeys.of("codecs", new Quorums(parties, Quorums.mostFaults(parties)));
    }

    public static List<Codec<?>> all() {
        Arbitrary<Membership> members = Arbitraries.of(1, 2, 4, 5).flatMap(parties -> Arbitraries.of(members(parties)));
        Arbitrary<SecretKeys> secrets = members.map(Membership::secrets);
        Arbitrary<ThresholdCoin.Dealing> coins =
                Arbitraries.of(1, 3, 4).map(needed -> ThresholdCoin.deal(4, needed, DealtKeys.seeded(needed)));
        Arbitrary<PublicKeys> keys = members.map(member -> member.group().keys());
        return List.of(
                Codec.of(
                                "signing key",
                                members.map(Membership::signingKey),
                                key -> Bytes.wrap(key.encode()),
                                input -> SigningKey.decode(input.unwrap()))
                        .comparedBy(SigningKey::verifyingKey),
                Codec.of(
                        "verifying key",
                        members.map(member -> member.signingKey().verifyingKey()),
                        key -> Bytes.wrap(key.encode()),
                        input -> VerifyingKey.decode(input.unwrap())),
                Codec.of(
                                "coin key",
                                coins.map(coin -> coin.keys().get(0)),
                                key -> Bytes.wrap(key.encode()),
                                input -> CoinKey.decode(input.unwrap()))
                        .comparedBy(KeyCodecs::fields),
                Codec.of(
                                "coin",
                                coins.map(ThresholdCoin.Dealing::coin),
                                coin -> Bytes.wrap(coin.encode()),
                                input -> ThresholdCoin.decode(input.unwrap()))
                        .comparedBy(KeyCodecs::fields),
                Codec.of("public keys", keys, PublicKeys::encode, input -> Decoder.decode(input, PublicKeys::decode)),
                Codec.of(
                                "secret keys",
                                secrets,
                                secret -> Bytes.wrap(secret.encode()),
                                input -> Decoder.decode(input, SecretKeys::decode))
                        .comparedBy(key -> List.of(
                                key.group(),
                                key.name(),
                                key.journalNumber(),
                                key.epoch(),
                                key.identity().key(),
                                key.stake().map(Stake::commitments),
                                key.stake().map(Stake::holdings),
                                key.doubt(),
                                key.agenda())),
                Codec.of(
                        "locked keys",
                        bytes(16, 40).map(KeyCodecs::locked),
                        locked -> Bytes.wrap(locked.encode()),
                        input -> Decoder.decode(input, LockedKeys::decode)),
                envelope(KeyFile.LOCKED),
                envelope(KeyFile.PUBLIC),
                envelope(KeyFile.SECRET),
                rsaKeyShare(),
                rsaPublicKey());
    }

    private static Codec<?> rsaKeyShare() {
        Arbitrary<Bytes> encodings = bytes(1, 255)
                .map(secret ->
                        Bytes.wrap(new SecretValue(2048, 3, new BigInteger(1, secret.unwrap()).setBit(0)).encode()));
        return Codec.of(
                "RSA key share",
                encodings,
                encoded -> encoded,
                input -> Bytes.wrap(RSAKeyShare.decode(input.unwrap()).encode()));
    }

    /** With a small modulus, since each decoding checks the whole sharing. */
    private static Codec<?> rsaPublicKey() {
        Arbitrary<PublicValues> keys = Arbitraries.of(new Threshold(1, 1), new Threshold(4, 2), new Threshold(4, 3))
                .map(SmallRsa::publicValues);
        return Codec.of(
                "RSA public key",
                keys,
                key -> Bytes.wrap(key.encode()),
                input -> PublicValues.decode(input.unwrap(), bits -> bits == Modulus.FEWEST_BITS));
    }

    private static LockedKeys locked(Bytes ciphertext) {
        return new LockedKeys(
                new Stretching(65_536, 3, 4, Bytes.wrap(new byte[16])), Bytes.wrap(new byte[12]), ciphertext);
    }

    private static List<Object> fields(CoinKey key) {
        return List.of(key.party(), Bytes.wrap(key.encode()));
    }

    private static List<Object> fields(ThresholdCoin coin) {
        return List.of(coin.parties(), coin.threshold(), Bytes.wrap(coin.encode()));
    }

    /** The body is any bytes, so that only the checksum can tell a change to it. */
    private static Codec<?> envelope(KeyFile file) {
        Path folder = MemoryFiles.newFolder();
        return Codec.partial(file + " key file", bytes(8, 8), body -> Bytes.wrap(file.seal(body.unwrap())), input -> {
                    MemoryFiles.write(file.in(folder), input.unwrap());
                    return MemoryFiles.attempt(() -> file.read(folder, in -> in.fixed(8)));
                })
                .authenticated();
    }
}
