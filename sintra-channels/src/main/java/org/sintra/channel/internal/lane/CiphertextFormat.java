package org.sintra.channel.internal.lane;

import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** A ciphertext as applications pass it around and store it. */
public final class CiphertextFormat {
    private static final Bytes MAGIC = Bytes.utf8("SINTRACT");
    private static final int VERSION = 1;

    private CiphertextFormat() {}

    public static byte[] encode(Ciphertext ciphertext) {
        return ciphertext
                .write(new Encoder().fixed(MAGIC).number(VERSION))
                .toBytes()
                .unwrap();
    }

    public static Ciphertext decode(byte[] encoded) throws MalformedException {
        return Decoder.decode(Bytes.wrap(encoded), in -> {
            if (encoded.length < MAGIC.size() || !in.fixed(MAGIC.size()).equals(MAGIC)) {
                throw new MalformedException("it does not start as one does");
            }
            long version = in.number();
            if (version != VERSION) {
                throw new MalformedException(
                        "it has format version " + version + ", and this release reads " + VERSION);
            }
            return Ciphertext.read(in);
        });
    }
}
