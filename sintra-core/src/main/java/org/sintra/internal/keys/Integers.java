package org.sintra.internal.keys;

import java.math.BigInteger;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** Large numbers in files and messages: two's complement, in the fewest bytes, after their length. */
public final class Integers {
    private static final int MAX_BYTES = Layout.MAX_VALUE_BITS / Byte.SIZE + 1;

    private Integers() {}

    public static BigInteger read(Decoder in) throws MalformedException {
        byte[] bytes = in.bytes(MAX_BYTES).unwrap();
        if (bytes.length == 0 || new BigInteger(bytes).toByteArray().length != bytes.length) {
            throw new MalformedException("a large number is empty or padded");
        }
        return new BigInteger(bytes);
    }

    public static Encoder write(BigInteger number, Encoder out) {
        return out.bytes(Bytes.wrap(number.toByteArray()));
    }
}
