package org.sintra.testkit.codec;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.sintra.internal.wire.Bytes;

/** Encodings that an earlier version made, which every later one must read alike. Their file only ever grows. */
final class StoredSamples {
    private static final int DRAWS = 400;
    private static final int FEWEST = 2;

    /** Beyond the fewest, larger ones are not kept. */
    private static final int SMALL_BYTES = 800;

    /** The choices are there because two constants that have changed places would still give the same bytes back. */
    private record Line(String codec, String choices, Bytes encoding) {
        static Line parse(String text) {
            List<String> fields = Splitter.on('|').trimResults().splitToList(text);
            return new Line(
                    fields.get(0), fields.get(1), Bytes.wrap(Base64.getDecoder().decode(fields.get(2))));
        }

        String format() {
            return String.join(" | ", codec, choices, Base64.getEncoder().encodeToString(encoding.unwrap()));
        }
    }

    private final Path file;
    private final List<Line> lines = new ArrayList<>();

    StoredSamples(String name) throws IOException {
        file = Path.of("src/test/resources/formats", name + ".txt");
        if (Files.exists(file)) {
            Files.readAllLines(file).forEach(text -> lines.add(Line.parse(text)));
        }
    }

    void check(List<Codec<?>> codecs) {
        List<String> names = codecs.stream().map(Codec::name).toList();
        assertThat(names).doesNotHaveDuplicates();
        assertThat(lines.stream().map(Line::codec).distinct())
                .as("the formats in %s; -Dsamples.add=true adds samples of a new one", file)
                .containsExactlyInAnyOrderElementsOf(names);
        for (Line line : lines) {
            Codec<?> codec = codecs.get(names.indexOf(line.codec()));
            String place = "line " + (lines.indexOf(line) + 1) + " of " + file;
            assertThat(codec.read(line.encoding())).as(place).isPresent();
            assertThat(lineOf(codec, line.encoding()).choices()).as(place).isEqualTo(line.choices());
        }
    }

    /** Adds the shortest samples that have a trait which the stored ones lack. */
    void add(Codec<?> codec) throws IOException {
        Set<Bytes> stored = new HashSet<>();
        Set<String> traits = new HashSet<>();
        for (Line line : lines) {
            if (line.codec().equals(codec.name())) {
                stored.add(line.encoding());
                traits.addAll(outlineOf(codec, line.encoding()).traits());
            }
        }
        for (Bytes encoding : draw(codec)) {
            boolean isNovel = traits.addAll(outlineOf(codec, encoding).traits());
            if ((stored.size() < FEWEST || (isNovel && encoding.size() <= SMALL_BYTES)) && stored.add(encoding)) {
                Line line = lineOf(codec, encoding);
                lines.add(line);
                Files.writeString(file, line.format() + "\n", CREATE, APPEND);
            }
        }
    }

    /** The shortest first, but for one of middling length, since the shortest are mostly zeros. */
    private static List<Bytes> draw(Codec<?> codec) {
        List<Bytes> drawn = new ArrayList<>(codec.samples().generator(DRAWS).stream(new Random(1))
                .limit(DRAWS)
                .map(sample -> sample.value().encoding())
                .sorted(Comparator.comparingInt(Bytes::size))
                .toList());
        drawn.add(0, drawn.remove(DRAWS / 2));
        return drawn;
    }

    private static Line lineOf(Codec<?> codec, Bytes encoding) {
        return new Line(
                codec.name(), String.join(" ", outlineOf(codec, encoding).choices()), encoding);
    }

    private static Outline outlineOf(Codec<?> codec, Bytes encoding) {
        return Outline.of(codec.reader().apply(encoding).orElseThrow());
    }
}
