package org.sintra.internal.keys;

import java.security.InvalidKeyException;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;

/** The {@code decode} method of some kind of key. */
@FunctionalInterface
interface KeyParser<K> {
    K parse(byte[] encoded) throws InvalidKeyException;

    /** Reads a key that was written after its length. */
    static <K> K read(Decoder in, KeyParser<K> parser) throws MalformedException {
        try {
            return parser.parse(in.bytes(KeyFile.MAX_BYTES).unwrap());
        } catch (InvalidKeyException e) {
            throw new MalformedException(String.valueOf(e.getMessage()));
        }
    }

    /** For what this library has just encoded. */
    static <K> K trust(KeyParser<K> parser, byte[] encoded) {
        try {
            return parser.parse(encoded);
        } catch (InvalidKeyException e) {
            throw new IllegalStateException("a sharing has given no key", e);
        }
    }
}
