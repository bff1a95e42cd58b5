package org.sintra.testkit.fuzz;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.sintra.internal.wire.Bytes;

/** Something to fuzz. An input starts with a byte that the target reads as a mode. */
public interface Target {
    /** Valid inputs to start from. */
    List<byte[]> seeds();

    /**
     * Runs any input. Whatever it throws is a finding.
     *
     * @return whether the product accepted the input
     */
    @CanIgnoreReturnValue
    boolean run(int mode, Bytes body);

    @CanIgnoreReturnValue
    default boolean run(byte[] input) {
        return input.length > 0
                && run(Byte.toUnsignedInt(input[0]), Bytes.wrap(Arrays.copyOfRange(input, 1, input.length)));
    }

    static byte[] input(int mode, Bytes body) {
        return ByteBuffer.allocate(1 + body.size())
                .put((byte) mode)
                .put(body.unwrap())
                .array();
    }
}
