package org.sintra.testkit.internal.planted;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A change to one class that breaks a protocol rule. */
record PlantedFault(String name, String className, String plans, OptionalLong seed, String find, String replacement) {
    private static final Pattern ENTRY =
            Pattern.compile("(?m)^(.+)\nclass: (.+)\nplans: (.+)\n(?:seed: (\\d+)\n)?- (.+)\n\\+(.*)$");
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");
    private static final List<Path> SOURCES = List.of(
            Path.of("../sintra-core/src/main/java"),
            Path.of("../sintra-channels/src/main/java"),
            Path.of("../sintra-services/src/main/java"));

    static List<PlantedFault> all() throws IOException {
        String text = Files.readString(Path.of("src/test/resources/planted-faults.txt"));
        List<PlantedFault> faults = ENTRY.matcher(text)
                .results()
                .map(entry -> new PlantedFault(
                        entry.group(1),
                        entry.group(2),
                        entry.group(3),
                        Stream.ofNullable(entry.group(4))
                                .mapToLong(Long::parseLong)
                                .findFirst(),
                        entry.group(5),
                        entry.group(6)))
                .toList();
        assertThat(faults).as("the entries that have the right form").hasSize((int)
                text.lines().filter(line -> line.startsWith("class")).count());
        return faults.stream()
                .filter(fault -> fault.name().matches(System.getProperty("sintra.faults", ".*")))
                .toList();
    }

    /** The class's source with the fault in it. */
    String source() throws IOException {
        String original = Files.readString(file());
        Matcher matcher = Pattern.compile(TOKEN.matcher(find)
                        .results()
                        .map(token -> Pattern.quote(token.group()))
                        .collect(Collectors.joining("\\s*")))
                .matcher(original);
        assertThat(matcher.results().count())
                .as("places in %s with the code: %s", className, find)
                .isEqualTo(1);
        return matcher.replaceFirst(Matcher.quoteReplacement(replacement));
    }

    @Override
    public String toString() {
        return name;
    }

    private Path file() throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path root : SOURCES) {
            try (Stream<Path> files = Files.walk(root)) {
                files.filter(file -> file.endsWith(className + ".java")).forEach(found::add);
            }
        }
        return Iterables.getOnlyElement(found);
    }
}
