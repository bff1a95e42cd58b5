package org.sintra.testkit.codec;

import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import org.sintra.crypto.BodyKey;
import org.sintra.crypto.CipherKey;
import org.sintra.crypto.Ciphertext;
import org.sintra.crypto.ThresholdCipher;
import org.sintra.crypto.ThresholdCipher.Header;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.DealtKeys;

/** The keys, headers, bodies and shares of the threshold cipher. */
public final class CipherCodecs {
    private CipherCodecs() {}

    public static List<Codec<?>> all() {
        SecureRandom random = DealtKeys.seeded(1);
        ThresholdCipher.Dealing dealing = ThresholdCipher.deal(4, 2, random);
        ThresholdCipher cipher = dealing.cipher();
        byte[] label = {1};
        Ciphertext ciphertext = cipher.encrypt(label, new byte[5], random);
        Header header = cipher.verifyHeader(label, ciphertext.header(), ciphertext.bodyDigest())
                .orElseThrow();
        List<Header> headers = List.of(header, header);
        List<ThresholdCipher.Share> shares =
                dealing.keys().stream().map(key -> cipher.release(key, headers)).toList();
        BodyKey bodyKey = cipher.combine(header, shares);
        return List.of(
                key(
                        "cipher",
                        List.of(cipher),
                        ThresholdCipher::encode,
                        input -> ThresholdCipher.decode(input.unwrap())),
                key("cipher key", dealing.keys(), CipherKey::encode, input -> CipherKey.decode(input.unwrap())),
                key("body key", List.of(bodyKey), BodyKey::encode, input -> BodyKey.decode(input.unwrap())),
                proof(
                        "cipher header",
                        ciphertext.header(),
                        bytes -> cipher.verifyHeader(label, bytes, ciphertext.bodyDigest())),
                proof("cipher body", ciphertext.body(), bodyKey::decrypt),
                proof("decryption share", shares.get(1).encode(), bytes -> cipher.verifyShare(1, headers, bytes)));
    }

    private static <T> Codec<T> key(String name, List<T> keys, Function<T, byte[]> encode, Codec.Parser<T> parser) {
        Function<T, Bytes> writer = encode.andThen(Bytes::wrap);
        return Codec.of(name, Arbitraries.of(keys), writer, parser).comparedBy(writer);
    }

    private static Codec<Bytes> proof(String name, byte[] genuine, Function<byte[], Optional<?>> check) {
        return Codec.proof(
                name,
                List.of(Bytes.wrap(genuine)),
                input -> check.apply(input.unwrap()).isPresent());
    }
}
