package org.sintra.internal.keys;

import com.google.common.collect.Lists;
import java.security.InvalidKeyException;
import java.util.List;
import java.util.Optional;
import org.sintra.crypto.BodyKey;
import org.sintra.crypto.CipherKey;
import org.sintra.crypto.ThresholdCipher;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Stamped;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** Applies one party's key to the group's threshold cipher. */
record PartyDecryptor(GroupVerifier verifier, CipherKey key) implements Decryptor {
    private record CheckedHeader(ThresholdCipher.Header header) implements Header {}

    private record CheckedShare(long epoch, ThresholdCipher cipher, ThresholdCipher.Share share) implements Share {
        @Override
        public Bytes encoded() {
            return new Stamped(epoch, Bytes.wrap(share.encode())).encode();
        }
    }

    @Override
    public Optional<Header> check(Hash label, Ciphertext ciphertext) {
        return verifier.cipher()
                .verifyHeader(
                        label.bytes().unwrap(),
                        ciphertext.header().unwrap(),
                        ciphertext.bodyHash().bytes().unwrap())
                .map(CheckedHeader::new);
    }

    @Override
    public Share release(List<Header> headers) {
        return new CheckedShare(
                verifier.epoch(),
                verifier.cipher(),
                verifier.cipher().release(key, Lists.transform(headers, PartyDecryptor::unwrap)));
    }

    @Override
    public Optional<Share> verify(int party, List<Header> headers, Bytes share) {
        return Stamped.decode(share)
                .flatMap(stamped -> verifier.cipherOf(stamped.epoch())
                        .flatMap(cipher -> cipher.verifyShare(
                                        party,
                                        Lists.transform(headers, PartyDecryptor::unwrap),
                                        stamped.raw().unwrap())
                                .map(sound -> new CheckedShare(stamped.epoch(), cipher, sound))));
    }

    @Override
    public Bytes combine(Header header, List<Share> shares) {
        return Bytes.wrap(((CheckedShare) shares.get(0))
                .cipher()
                .combine(unwrap(header), Lists.transform(shares, each -> ((CheckedShare) each).share()))
                .encode());
    }

    @Override
    public Optional<Bytes> decrypt(Bytes bodyKey, Ciphertext ciphertext) {
        return open(bodyKey, ciphertext);
    }

    static Optional<Bytes> open(Bytes bodyKey, Ciphertext ciphertext) {
        try {
            return BodyKey.decode(bodyKey.unwrap())
                    .decrypt(
                            ciphertext.body().unwrap(),
                            ciphertext.bodyHash().bytes().unwrap())
                    .map(Bytes::wrap);
        } catch (InvalidKeyException e) {
            return Optional.empty();
        }
    }

    private static ThresholdCipher.Header unwrap(Header header) {
        return ((CheckedHeader) header).header();
    }
}
