package org.sintra.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * How a segment begins. The headers are the index of the history, as each describes the segment before it. The
 * checksum covers the file's path, so that a file in the wrong place counts as damaged.
 */
record SegmentHeader(long segment, long marker, Span previous) {
    /** With the {@link Watermark} that follows it. */
    static final int BYTES = Watermark.OFFSET + Watermark.BYTES;

    private static final String KIND = "SINTRAJS";

    static SegmentHeader read(LogFolder folder, long segment, Disk.OpenFile file) throws IOException {
        byte[] bytes = file.read(0, Watermark.OFFSET);
        byte[] whereabouts = folder.path(segment).getBytes(UTF_8);
        Format.checkPreamble(bytes, KIND, whereabouts, folder.describe(segment));
        if (bytes.length != Watermark.OFFSET || !Format.hasChecksum(bytes, whereabouts)) {
            throw folder.damage(segment, 0, "the header fails its checksum");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).position(Format.PREAMBLE_BYTES);
        return new SegmentHeader(segment, in.getLong(), new Span(point(in), point(in), in.getLong()));
    }

    void write(LogFolder folder, Disk.OpenFile file) throws IOException {
        ByteBuffer out =
                ByteBuffer.allocate(Watermark.OFFSET).put(Format.preamble(KIND)).putLong(marker);
        out.putLong(previous.first().slot()).putLong(previous.first().position());
        out.putLong(previous.last().slot()).putLong(previous.last().position());
        out.putLong(previous.end());
        file.write(0, Format.withChecksum(out.array(), folder.path(segment).getBytes(UTF_8)));
    }

    private static Point point(ByteBuffer in) {
        return new Point(in.getLong(), in.getLong());
    }
}
