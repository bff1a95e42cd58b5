package org.sintra.crypto.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.util.List;
import org.bouncycastle.math.ec.ECPoint;

/** The input of a hash, framed as in RFC 9497. */
final class Transcript {
    private final ByteArrayDataOutput out = ByteStreams.newDataOutput();

    /** Two bytes, the high one first. */
    Transcript number(int value) {
        out.writeShort(value);
        return this;
    }

    /** The bytes after their length. */
    Transcript field(byte[] value) {
        number(value.length).out.write(value);
        return this;
    }

    /** A field for each point. */
    Transcript points(List<ECPoint> points) {
        points.forEach(point -> field(P256.encodePoint(point)));
        return this;
    }

    Transcript label(String text) {
        out.write(text.getBytes(UTF_8));
        return this;
    }

    byte[] toBytes() {
        return out.toByteArray();
    }
}
