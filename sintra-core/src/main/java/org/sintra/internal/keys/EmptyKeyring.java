package org.sintra.internal.keys;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** That of a party whose epoch is over. It holds no secret: it signs nothing, and decrypts only with keys that it is given. */
public record EmptyKeyring(int self, Verifier verifier) implements Keyring, Decryptor {
    @Override
    public Bytes sign(Statement statement) {
        return Bytes.EMPTY;
    }

    @Override
    public Bytes signShare(Statement statement) {
        return Bytes.EMPTY;
    }

    @Override
    public Bytes releaseCoinShare(Statement name) {
        return Bytes.EMPTY;
    }

    @Override
    public Decryptor decryptor() {
        return this;
    }

    @Override
    public Optional<Header> check(Hash label, Ciphertext ciphertext) {
        return Optional.empty();
    }

    @Override
    public Share release(List<Header> headers) {
        throw new IllegalArgumentException("no header has passed this decryptor's check");
    }

    @Override
    public Optional<Share> verify(int party, List<Header> headers, Bytes share) {
        return Optional.empty();
    }

    @Override
    public Bytes combine(Header header, List<Share> shares) {
        throw new IllegalArgumentException("no header has passed this decryptor's check");
    }

    @Override
    public Optional<Bytes> decrypt(Bytes key, Ciphertext ciphertext) {
        return PartyDecryptor.open(key, ciphertext);
    }
}
