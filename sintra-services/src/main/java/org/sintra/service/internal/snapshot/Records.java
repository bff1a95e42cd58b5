package org.sintra.service.internal.snapshot;

import com.google.common.primitives.Ints;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.ServiceLimits;

/** The replica's own tables in a snapshot: small records, each after its length, so that none needs a large array. */
public final class Records {
    /** More than a session holds. */
    private static final int MAX_BYTES = 2 * ServiceLimits.SESSION_BYTES;

    private Records() {}

    public static void write(OutputStream out, Encoder record) throws IOException {
        byte[] bytes = record.toBytes().unwrap();
        out.write(Ints.toByteArray(bytes.length));
        out.write(bytes);
    }

    public static <T> T read(InputStream in, Decoder.Reader<T> reader) throws IOException {
        int size = new DataInputStream(in).readInt();
        try {
            return Decoder.decode(Bytes.wrap(in.readNBytes(Ints.constrainToRange(size, 0, MAX_BYTES))), reader);
        } catch (MalformedException e) {
            throw new IOException("the snapshot cannot be read: " + e.getMessage(), e);
        }
    }

    /** The count, and then a record for each. */
    public static <T> void writeAll(OutputStream out, Collection<T> items, BiFunction<T, Encoder, Encoder> writer)
            throws IOException {
        write(out, new Encoder().number(items.size()));
        for (T item : items) {
            write(out, writer.apply(item, new Encoder()));
        }
    }

    public static <T> List<T> readAll(InputStream in, Decoder.Reader<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (long count = read(in, Decoder::number); items.size() < count; ) {
            items.add(read(in, reader));
        }
        return items;
    }
}
