package org.sintra.service.internal.site;

import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.snapshot.Records;
import org.sintra.service.internal.snapshot.Store;

/** Bytes of a site's state that are too many for memory. The file is never synced: a restart fills it again from the replica's snapshot and log. */
final class Spool {
    private static final int BUFFER_BYTES = 256 << 10;

    private final Disk disk;
    private final String path;
    private long size;

    Spool(Disk disk, String path) {
        this.disk = disk;
        this.path = path;
    }

    long size() {
        return size;
    }

    void clear() throws IOException {
        size = 0;
        disk.delete(path);
    }

    void append(byte[] bytes) throws IOException {
        try (Disk.OpenFile file = disk.open(path, size == 0 ? Disk.Mode.CREATE : Disk.Mode.UPDATE)) {
            file.write(size, bytes);
        }
        size += bytes.length;
    }

    /** Fewer bytes come only at the end. */
    byte[] read(long offset, int length) throws IOException {
        int wanted = (int) Math.min(length, size - offset);
        try (Disk.OpenFile file = disk.open(path, Disk.Mode.READ)) {
            byte[] bytes = file.read(offset, wanted);
            if (bytes.length < wanted) {
                throw new IOException(disk.describe(path) + " has been cut short");
            }
            return bytes;
        }
    }

    void fill(Store.Source source) throws IOException {
        clear();
        OutputStream out = new BufferedOutputStream(
                new OutputStream() {
                    @Override
                    public void write(int value) throws IOException {
                        append(new byte[] {(byte) value});
                    }

                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        append(Arrays.copyOfRange(bytes, offset, offset + length));
                    }
                },
                BUFFER_BYTES);
        source.writeTo(out);
        out.flush();
    }

    InputStream open() {
        return new BufferedInputStream(
                new InputStream() {
                    private long position;

                    @Override
                    public int read() throws IOException {
                        return position == size ? -1 : Spool.this.read(position++, 1)[0] & 0xff;
                    }

                    @Override
                    public int read(byte[] target, int offset, int length) throws IOException {
                        if (position == size) {
                            return -1;
                        }
                        byte[] bytes = Spool.this.read(position, length);
                        System.arraycopy(bytes, 0, target, offset, bytes.length);
                        position += bytes.length;
                        return bytes.length;
                    }
                },
                BUFFER_BYTES);
    }

    void write(OutputStream out) throws IOException {
        Records.write(out, new Encoder().number(size));
        open().transferTo(out);
    }

    void read(InputStream in) throws IOException {
        long stored = Records.read(in, Decoder::number);
        fill(out -> ByteStreams.limit(in, stored).transferTo(out));
    }
}
