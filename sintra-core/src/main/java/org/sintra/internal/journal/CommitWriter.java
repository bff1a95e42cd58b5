package org.sintra.internal.journal;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.sintra.internal.wire.Parts;

/** Streams one commit to the end of a segment, and applies it to the segment's {@link Head} as it goes. */
final class CommitWriter {
    private final Disk.OpenFile file;
    private final Head head;
    private final long start;
    private final List<Note> notes = new ArrayList<>();

    /** Small pieces that end at the head's end, gathered for one write. */
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream(Sizes.BLOCK_BYTES);

    CommitWriter(Disk.OpenFile file, Head head) {
        this.file = file;
        this.head = head;
        this.start = head.end();
        head.extendTo(start + Frame.BYTES);
    }

    long start() {
        return start;
    }

    /** Lists a live record of the segment before, which stays where it is. */
    void refer(long number, Place place) {
        note(new Note.Kept(number, place));
    }

    void copy(long number, Parts data) throws IOException {
        note(new Note.Kept(number, store(data)));
    }

    void add(Change change) throws IOException {
        if (change instanceof Change.Keep keep) {
            checkArgument(!head.live().containsKey(keep.number()), "record %s is live already", keep.number());
            copy(keep.number(), keep.data());
        } else if (change instanceof Change.Drop drop) {
            checkArgument(head.live().containsKey(drop.number()), "record %s is not live", drop.number());
            note(new Note.Dropped(drop.number()));
        } else if (change instanceof Change.Archive archive) {
            archive(archive);
        }
    }

    /** Writes the rest, and syncs nothing. */
    void finish(long oldestSegment) throws IOException {
        head.pruneTo(oldestSegment);
        byte[] contents = new Contents(oldestSegment, notes).encode().unwrap();
        Frame frame = Frame.ofCommit(head.end() - start - Frame.BYTES, contents);
        write(contents);
        flush();
        frame.write(file, head.header().marker(), start);
        Watermark.write(file, head.header().marker(), start);
    }

    private void archive(Change.Archive archive) throws IOException {
        Point point = new Point(archive.slot(), archive.position());
        History history = head.history();
        checkArgument(!history.isForgotten(), "%s cannot be added to a history that was given up", point);
        Point latest = history.latestSpan().last();
        checkArgument(
                history.isEmpty() || (point.slot() > latest.slot() && point.position() >= latest.position()),
                "%s cannot follow %s",
                point,
                latest);
        List<Place> attached = new ArrayList<>();
        for (long number : archive.attached()) {
            Place place = head.live().get(number);
            checkArgument(place != null, "record %s is not live", number);
            attached.add(place);
        }
        note(new Note.Archived(point, store(Parts.of(archive.data())), attached));
    }

    private void note(Note note) {
        notes.add(note);
        head.apply(note);
    }

    private Place store(Parts data) throws IOException {
        byte[] front = data.head().unwrap();
        byte[] body = data.body().unwrap();
        Place place = new Place(head.header().segment(), head.end(), data.size(), Format.checksum(front, body));
        write(front);
        write(body);
        return place;
    }

    private void write(byte[] bytes) throws IOException {
        if (pending.size() + bytes.length > Sizes.CHUNK_BYTES) {
            flush();
        }
        if (bytes.length > Sizes.CHUNK_BYTES) {
            file.write(head.end(), bytes);
        } else {
            pending.writeBytes(bytes);
        }
        head.extendTo(head.end() + bytes.length);
    }

    private void flush() throws IOException {
        if (pending.size() > 0) {
            file.write(head.end() - pending.size(), pending.toByteArray());
            pending.reset();
        }
    }
}
