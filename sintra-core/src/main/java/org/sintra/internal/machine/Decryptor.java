package org.sintra.internal.machine;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** One party's side of the group's threshold cipher, in which t+1 shares open a ciphertext. All of it is pure and thread-safe. */
public interface Decryptor {
    /** The header of a ciphertext that has passed {@link #check}. */
    interface Header {}

    /** One party's decryption shares for a list of headers, known to be right. */
    interface Share {
        /** {@link Stamped} with its epoch. */
        Bytes encoded();
    }

    /** Whether the header was made for this label and this very body. */
    Optional<Header> check(Hash label, Ciphertext ciphertext);

    /** This party's share. With t others, it opens these ciphertexts to anyone. */
    Share release(List<Header> headers);

    /** Whether the bytes are that very party's share for just these headers, in any epoch of the term so far. */
    Optional<Share> verify(int party, List<Header> headers, Bytes share);

    /** The key to a header's body, which is the same from any t+1 shares of one epoch that cover it. */
    Bytes combine(Header header, List<Share> shares);

    /** Empty if the body was not made under this key, or the bytes are no key. */
    Optional<Bytes> decrypt(Bytes key, Ciphertext ciphertext);
}
