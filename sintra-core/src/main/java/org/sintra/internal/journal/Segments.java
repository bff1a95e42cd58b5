package org.sintra.internal.journal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;

/** Reads from a log's segments for one task, and checks all that it reads. */
final class Segments implements Closeable {
    /** A commit as its frame and its table of contents describe it. */
    record Commit(long start, long end, Contents contents) {}

    /** A task works on one segment and the one before it, and may look at the one after it. */
    private static final int MAX_OPEN_FILES = 3;

    private final LogFolder folder;
    private final NavigableMap<Long, OpenFile> files = new TreeMap<>();

    Segments(LogFolder folder) {
        this.folder = folder;
    }

    SegmentHeader header(long segment) throws IOException {
        return SegmentHeader.read(folder, segment, file(segment));
    }

    Optional<Frame> frame(SegmentHeader header, long offset) throws IOException {
        return Frame.decode(file(header.segment()).read(offset, Frame.BYTES), header.marker(), offset);
    }

    long watermark(SegmentHeader header) throws IOException {
        return Watermark.read(file(header.segment()), header.marker());
    }

    /** Reads the commit at an offset, without its data. */
    Commit commit(SegmentHeader header, long start) throws IOException {
        long segment = header.segment();
        Frame frame = frame(header, start)
                .filter(Frame::beginsCommit)
                .orElseThrow(() -> folder.damage(segment, start, "no commit begins here"));
        long offset = start + Frame.BYTES + frame.dataBytes();
        Bytes contents = data(new Place(segment, offset, frame.contentsBytes(), frame.contentsChecksum()));
        try {
            return new Commit(start, offset + contents.size(), Decoder.decode(contents, Contents::decode));
        } catch (MalformedException e) {
            throw folder.damage(segment, offset, String.valueOf(e.getMessage()));
        }
    }

    Bytes data(Place place) throws IOException {
        byte[] bytes = file(place.segment()).read(place.offset(), place.size());
        if (bytes.length != place.size()) {
            throw folder.damage(place.segment(), place.offset(), "the file ends within " + place.size() + " bytes");
        }
        if (Format.checksum(bytes) != place.checksum()) {
            throw folder.damage(place.segment(), place.offset(), place.size() + " bytes fail their checksum");
        }
        return Bytes.wrap(bytes);
    }

    /** Whether any frame begins after an offset. */
    boolean hasFrameAfter(SegmentHeader header, long offset) throws IOException {
        OpenFile file = file(header.segment());
        long size = file.size();
        for (long start = offset + 1; start + Frame.BYTES <= size; start += Sizes.CHUNK_BYTES) {
            int length = (int) Math.min(Sizes.CHUNK_BYTES + Long.BYTES - 1, size - start);
            ByteBuffer chunk = ByteBuffer.wrap(file.read(start, length));
            for (int i = 0; i + Long.BYTES <= chunk.limit(); i++) {
                if (chunk.getLong(i) == header.marker()
                        && frame(header, start + i).isPresent()) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        while (!files.isEmpty()) {
            files.pollFirstEntry().getValue().close();
        }
    }

    private OpenFile file(long segment) throws IOException {
        OpenFile file = files.get(segment);
        if (file == null) {
            if (files.size() == MAX_OPEN_FILES) {
                files.pollFirstEntry().getValue().close();
            }
            file = folder.open(segment, Mode.READ);
            files.put(segment, file);
        }
        return file;
    }
}
