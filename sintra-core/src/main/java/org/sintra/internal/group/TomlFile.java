package org.sintra.internal.group;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.sintra.internal.text.Printable;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * A TOML file, parsed in bounded time. The parser's time grows with the cube of a run of blank lines and comments, so
 * it is shown only the first line of each run.
 */
final class TomlFile {
    /** Thirty for each of the most parties. The parser's recovery from errors takes quadratic time. */
    static final int MAX_LINES = 2000;

    /** Commas and opening brackets, each of which costs the parser far more than a letter does. */
    static final int MAX_MARKS = 4 * MAX_LINES;

    /** Deeper than any valid file, and far from the depth at which the parser would run out of stack. */
    private static final int MAX_DEPTH = 8;

    private static final CharMatcher MARKS = CharMatcher.anyOf(",[{");
    private static final int MAX_REASON_CHARS = 160;
    private static final Pattern POSITION = Pattern.compile("line ([1-9]\\d{0,5}), column \\d+");

    private final TextFile file;

    /** What the parser is shown. */
    private final List<Line> lines = new ArrayList<>();

    private record Line(int number, String text) {}

    TomlFile(TextFile file) throws IOException {
        this.file = file;
        int number = 0;
        int marks = 0;
        boolean isInRun = false;
        for (String text : file.read().lines().toList()) {
            number++;
            boolean isFiller = text.isBlank() || text.strip().startsWith("#");
            if (!(isFiller && isInRun)) {
                lines.add(new Line(number, text));
            }
            if (lines.size() > file.scale() * MAX_LINES) {
                throw file.error(number, "the file is longer than the limit of " + file.scale() * MAX_LINES + " lines");
            }
            marks += isFiller ? 0 : MARKS.countIn(text);
            if (marks > file.scale() * MAX_MARKS) {
                throw file.error(
                        number,
                        "the file has more than the limit of " + file.scale() * MAX_MARKS + " commas and brackets");
            }
            isInRun = isFiller;
        }
    }

    TomlTable parse() throws IOException {
        String text = lines.stream().map(Line::text).collect(Collectors.joining("\n"));
        TomlParseResult result = Toml.parse(text, TomlParseOptions.sourceless().withMaxNestingDepth(MAX_DEPTH));
        Optional<TomlParseError> first = result.errors().stream()
                .min(Comparator.comparingInt(error -> error.position().line()));
        if (first.isPresent()) {
            Line line = lineAt(first.get().position());
            String source = Printable.quoted(line.text().strip());
            String reason = reason(first.get());
            String advice = Advice.onToml(line.text(), first.get().position().column(), reason)
                    .map(words -> "; " + words)
                    .orElse("");
            throw file.error(line.number(), "bad TOML at " + source + ": " + reason + advice);
        }
        return result;
    }

    int lineNumber(TomlPosition position) {
        return lineAt(position).number();
    }

    private Line lineAt(TomlPosition position) {
        return lines.get(Math.min(position.line(), lines.size()) - 1);
    }

    /** The parser's words, which may hold any amount of the file, and positions in its own count of lines. */
    private String reason(TomlParseError error) {
        String reason = POSITION.matcher(String.valueOf(error.getMessage())).replaceAll(found -> {
            int line = Math.min(Integer.parseInt(found.group(1)), lines.size());
            return "line " + lines.get(line - 1).number();
        });
        // The parser has escapes of its own, which need no second backslash.
        return Printable.of(Ascii.truncate(reason, MAX_REASON_CHARS, "...")).replace("\\\\", "\\");
    }
}
