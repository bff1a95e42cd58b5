package org.sintra.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * How a segment begins. The headers are the index of the history, as each describes the segment before it. The
 * checksum covers the file's path, so that a file in the wrong place counts as damaged.
 */
record SegmentHeader(long segment, long marker, Span previous) {
    static final int BYTES = 64;

    private static final String KIND = "SINTRAJS";

    static SegmentHeader read(LogFolder folder, long segment, Disk.OpenFile file) throws IOException {
        byte[] bytes = file.read(0, BYTES);
        Format.checkPreamble(bytes, KIND, folder.describe(segment));
        if (bytes.length != BYTES
                || !Format.hasChecksum(bytes, folder.path(segment).getBytes(UTF_8))) {
            throw folder.damage(segment, 0, "the header fails its checksum");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).position(Format.PREAMBLE_BYTES);
        return new SegmentHeader(segment, in.getLong(), new Span(point(in), point(in), in.getLong()));
    }

    void write(LogFolder folder, Disk.OpenFile file) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(BYTES).put(Format.preamble(KIND)).putLong(marker);
        out.putLong(previous.first().slot()).putLong(previous.first().position());
        out.putLong(previous.last().slot()).putLong(previous.last().position());
        out.putLong(previous.end());
        file.write(0, Format.withChecksum(out.array(), folder.path(segment).getBytes(UTF_8)));
    }

    private static Point point(ByteBuffer in) {
        return new Point(in.getLong(), in.getLong());
    }
}
