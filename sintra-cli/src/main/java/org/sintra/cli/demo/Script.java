package org.sintra.cli.demo;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.Protocol;
import org.sintra.cli.io.LineReader;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;

/**
 * What the parties of a demo send. Party 0 is the one that gets killed; the lines that are ordered while it is
 * down come from the others.
 */
record Script(int parties, List<Line> beforeKill, List<Line> afterKill) {
    static final int VICTIM = 0;

    /** The demo keeps every line in memory, as it was sent and as it is printed. */
    static final int MAX_FILE_BYTES = 16 << 20;

    /** The demo remembers every line to check it. */
    static final int MAX_FILE_LINES = 500_000;

    private static final int SAMPLE_LINES_PER_PARTY = 2;

    /** A message, and the party that sends it. */
    record Line(int sender, Bytes text) {}

    static Script sample(int parties) {
        return of(
                parties,
                numbered("message %s, from a whole group", SAMPLE_LINES_PER_PARTY * parties),
                numbered("message %s, with one party dead", SAMPLE_LINES_PER_PARTY * (parties - 1)));
    }

    /** The first half of the file's lines goes before the kill, and the second half after it. */
    static Script read(Path file, int parties) throws IOException {
        String name = Printable.of(file.toString());
        List<Bytes> lines = new ArrayList<>();
        try (InputStream in = new FileInputStream(file.toFile())) {
            LineReader reader = new LineReader(in, name, Protocol.MAX_PAYLOAD_BYTES);
            long bytes = 0;
            for (Optional<byte[]> line = reader.next(); line.isPresent(); line = reader.next()) {
                lines.add(Bytes.wrap(line.get()));
                bytes += line.get().length;
                if (bytes > MAX_FILE_BYTES || lines.size() > MAX_FILE_LINES) {
                    throw new IOException("line %s of %s is past the demo's limit of %s MiB and %s lines"
                            .formatted(lines.size(), name, MAX_FILE_BYTES >> 20, MAX_FILE_LINES));
                }
            }
        } catch (FileNotFoundException e) {
            throw new IOException("cannot read " + Printable.of(String.valueOf(e.getMessage())), e);
        }
        if (lines.isEmpty()) {
            throw new IOException(name + " has no lines to send");
        }
        int half = lines.size() / 2;
        return of(parties, lines.subList(0, half), lines.subList(half, lines.size()));
    }

    static List<Bytes> textsOf(int sender, List<Line> lines) {
        return lines.stream()
                .filter(line -> line.sender() == sender)
                .map(Line::text)
                .toList();
    }

    List<Line> all() {
        return Stream.concat(beforeKill.stream(), afterKill.stream()).toList();
    }

    private static Script of(int parties, List<Bytes> before, List<Bytes> after) {
        return new Script(parties, inTurn(before, VICTIM, parties), inTurn(after, VICTIM + 1, parties));
    }

    private static List<Line> inTurn(List<Bytes> texts, int firstSender, int parties) {
        return IntStream.range(0, texts.size())
                .mapToObj(i -> new Line(firstSender + i % (parties - firstSender), texts.get(i)))
                .toList();
    }

    private static List<Bytes> numbered(String template, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> Bytes.utf8(template.formatted(i)))
                .toList();
    }
}
