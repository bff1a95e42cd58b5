package org.sintra.testkit.codec;

import java.util.HexFormat;
import org.sintra.internal.wire.Bytes;

/** A value with its encoding. */
public record Sample(Codec<?> codec, Object value, Bytes encoding) {
    @Override
    public String toString() {
        return codec.name() + " " + HexFormat.of().formatHex(encoding.unwrap());
    }
}
