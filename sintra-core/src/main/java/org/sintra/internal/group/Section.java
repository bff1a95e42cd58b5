package org.sintra.internal.group;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.text.Printable;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A table of a TOML file. Every complaint about it names the file, the line, and the key or value. */
public final class Section {
    private final TextFile file;
    private final TomlFile toml;
    private final TomlTable table;
    private final String title;
    private final int firstLine;

    private Section(TextFile file, TomlFile toml, TomlTable table, String title, int firstLine) {
        this.file = file;
        this.toml = toml;
        this.table = table;
        this.title = title;
        this.firstLine = firstLine;
    }

    /** The top level of a file. */
    public static Section read(Path path) throws IOException {
        return read(path, 1);
    }

    /** Likewise, for a file that may be so many times as long as a group file. */
    public static Section read(Path path, int scale) throws IOException {
        TextFile file = new TextFile(path, scale);
        TomlFile toml = new TomlFile(file);
        return new Section(file, toml, toml.parse(), "the file", 1);
    }

    Set<String> keys() {
        return table.keySet();
    }

    public boolean has(String key) {
        return table.contains(List.of(key));
    }

    /** Refuses every other key. */
    public void allowOnly(List<String> known) throws IOException {
        for (String key : keys()) {
            if (!known.contains(key)) {
                String advice = Spelling.nearest(key, known)
                        .map(meant -> "did you mean \"" + meant + "\"?")
                        .orElse("the keys here are " + String.join(", ", known));
                throw error(key, "unknown key " + Printable.quoted(key) + "; " + advice);
            }
        }
    }

    /** A string, read by a function that refuses it with an {@link IllegalArgumentException}. */
    public <T> T text(String key, Function<String, T> reader) throws IOException {
        String text = value(key, String.class, "text in quotes");
        try {
            return reader.apply(text);
        } catch (IllegalArgumentException e) {
            throw error(key, key + " " + Printable.quoted(text) + " " + e.getMessage());
        }
    }

    long number(String key) throws IOException {
        return value(key, Long.class, "a whole number without quotes");
    }

    /** A number of bytes, bare or as text with a unit. */
    long size(String key) throws IOException {
        return table.isString(List.of(key))
                ? text(key, Sizes::parse)
                : value(key, Long.class, "a whole number of bytes, or text such as \"64 MiB\"");
    }

    boolean flag(String key) throws IOException {
        return value(key, Boolean.class, "true or false without quotes");
    }

    /** The tables that are headed {@code [[key]]}. */
    public List<Section> sections(String key) throws IOException {
        String heading = "[[" + key + "]]";
        if (!has(key)) {
            throw file.error("there is no " + heading);
        }
        String expected = "tables that are each headed " + heading;
        TomlArray array = value(key, TomlArray.class, expected);
        List<Section> sections = new ArrayList<>();
        for (int i = 0; i < array.size(); i++) {
            if (!(array.get(i) instanceof TomlTable element)) {
                throw wrongType(key, expected, array.get(i));
            }
            sections.add(new Section(file, toml, element, "this " + heading, line(array.inputPositionOf(i))));
        }
        if (sections.isEmpty()) {
            throw error(key, "there is no " + heading);
        }
        return sections;
    }

    int line(String key) {
        return line(table.inputPositionOf(List.of(key)));
    }

    public IOException error(String key, String problem) {
        return file.error(line(key), problem);
    }

    public IOException error(String problem) {
        return file.error(firstLine, problem);
    }

    private int line(@Nullable TomlPosition position) {
        return position == null ? firstLine : toml.lineNumber(position);
    }

    private <T> T value(String key, Class<T> type, String expected) throws IOException {
        Object value = table.get(List.of(key));
        if (value == null) {
            throw error(title + " lacks the key \"" + key + "\"");
        }
        if (!type.isInstance(value)) {
            throw wrongType(key, expected, value);
        }
        return type.cast(value);
    }

    private IOException wrongType(String key, String expected, Object value) {
        return error(key, key + " must be " + expected + ", not " + describe(value));
    }

    private static String describe(Object value) {
        if (value instanceof TomlTable) {
            return "a single table";
        }
        if (value instanceof TomlArray) {
            return "a list";
        }
        return value instanceof String text ? Printable.quoted(text) : value.toString();
    }
}
