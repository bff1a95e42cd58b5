package org.sintra.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

/** Thousands of lines: the sources of the core module, with awkward lines among them. */
final class RealText {
    /** A line, and how {@code sintra pipe} must print it. */
    record Line(Bytes bytes, String printed) {}

    private static final List<Line> AWKWARD = List.of(
            new Line(Bytes.utf8("Zürich 東京 🙂"), "Zürich 東京 🙂"),
            new Line(Bytes.utf8("tab\there\rand\\n"), "tab\\there\\rand\\\\n"),
            new Line(Bytes.utf8("\0\033[2J\u2028"), "\\x00\\x1b[2J\\xe2\\x80\\xa8"),
            new Line(Bytes.wrap("caf\u00e9 \u00ff\u00fe".getBytes(ISO_8859_1)), "caf\\xe9 \\xff\\xfe"),
            new Line(Bytes.utf8("${java:version} %n {}"), "${java:version} %n {}"),
            new Line(Bytes.utf8("x".repeat(Limits.MAX_PAYLOAD_BYTES)), "x".repeat(Limits.MAX_PAYLOAD_BYTES)),
            new Line(Bytes.EMPTY, ""));

    private RealText() {}

    static List<Line> lines() throws IOException {
        List<Line> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("../sintra-core/src/main"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".java"))
                    .sorted()
                    .toList()) {
                for (String text : Files.readAllLines(file)) {
                    lines.add(new Line(Bytes.utf8(text), text.replace("\\", "\\\\")));
                }
            }
        }
        assertThat(lines).hasSizeGreaterThan(3000);
        lines.addAll(lines.size() / 3, AWKWARD);
        lines.addAll(AWKWARD);
        return lines;
    }

    static Path save(List<Line> lines, Path file) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (Line line : lines) {
            bytes.write(line.bytes().unwrap());
            bytes.write('\n');
        }
        return Files.write(file, bytes.toByteArray());
    }
}
