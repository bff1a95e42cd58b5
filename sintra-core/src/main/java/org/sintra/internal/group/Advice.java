package org.sintra.internal.group;

import com.google.common.base.CharMatcher;
import java.util.Locale;
import java.util.Optional;
import org.sintra.internal.text.Printable;

/** Explains the mistakes that are hard to see, most of which a word processor or a web page has put in. */
final class Advice {
    private static final CharMatcher CURLY_QUOTES = CharMatcher.inRange('\u2018', '\u201F');

    private Advice() {}

    /** By number and name unless it is plain ASCII, since the culprit is often invisible. */
    static String describe(int codePoint) {
        if (isPlain(codePoint)) {
            return Printable.quoted(Character.toString(codePoint));
        }
        String name = Character.getName(codePoint);
        return "U+%04X".formatted(codePoint) + (name == null ? "" : " (" + name.toLowerCase(Locale.ROOT) + ")");
    }

    /** What to add to the parser's reason for stopping at a column of the line, which counts code points from 1. */
    static Optional<String> onToml(String line, int column, String reason) {
        int found = line.codePoints().skip(column - 1L).findFirst().orElse(' ');
        if (!isPlain(found) && found != '\t') {
            return Optional.of(on(found));
        }
        if (reason.contains("escape sequence")) {
            return Optional.of("in a path, write / for each backslash");
        }
        // Text that is closed by a curly quote runs on to the end of the line.
        int quote = CURLY_QUOTES.lastIndexIn(line);
        if (quote >= 0 && reason.startsWith("Unexpected end")) {
            return Optional.of(on(line.charAt(quote)));
        }
        return Character.isLetter(found) && reason.endsWith("expected a value")
                ? Optional.of("text goes in double quotes")
                : Optional.empty();
    }

    private static String on(int codePoint) {
        String remedy = switch (Character.getType(codePoint)) {
            case Character.SPACE_SEPARATOR -> "; type a plain space in its place";
            case Character.FORMAT, Character.CONTROL -> "; remove it";
            case Character.INITIAL_QUOTE_PUNCTUATION, Character.FINAL_QUOTE_PUNCTUATION ->
                "; type a straight quote in its place";
            default -> "";
        };
        return "the line has " + describe(codePoint) + remedy;
    }

    private static boolean isPlain(int codePoint) {
        return codePoint >= ' ' && codePoint <= '~';
    }
}
