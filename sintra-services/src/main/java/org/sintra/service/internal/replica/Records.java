package org.sintra.service.internal.replica;

import com.google.common.primitives.Ints;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.ServiceLimits;

/** The replica's own tables in a snapshot: small records, each after its length, so that none needs a large array. */
final class Records {
    /** More than a session holds. */
    private static final int MAX_BYTES = 2 * ServiceLimits.SESSION_BYTES;

    private Records() {}

    static void write(OutputStream out, Encoder record) throws IOException {
        byte[] bytes = record.toBytes().unwrap();
        out.write(Ints.toByteArray(bytes.length));
        out.write(bytes);
    }

    static <T> T read(InputStream in, Decoder.Reader<T> reader) throws IOException {
        int size = new DataInputStream(in).readInt();
        try {
            return Decoder.decode(Bytes.wrap(in.readNBytes(Ints.constrainToRange(size, 0, MAX_BYTES))), reader);
        } catch (MalformedException e) {
            throw new IOException("the snapshot cannot be read: " + e.getMessage(), e);
        }
    }
}
