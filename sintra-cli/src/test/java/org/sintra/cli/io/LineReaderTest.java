package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.text.Printable;

class LineReaderTest {
    private static final int LIMIT = 12;

    @Test
    void aLineEndsWithLfOrCrlfOrTheInput() throws IOException {
        assertThat(lines("a\nb\r\n\n\r\nlast".getBytes(UTF_8))).containsExactly("a", "b", "", "", "last");
        assertThat(lines("one\n".getBytes(UTF_8))).containsExactly("one");
        assertThat(lines(new byte[0])).isEmpty();
    }

    @Test
    void everyOtherByteIsData() throws IOException {
        assertThat(lines(" a\rb\r\r\n\0\u00e9\t\nc\r".getBytes(ISO_8859_1)))
                .containsExactly(" a\\rb\\r", "\\x00\\xe9\\t", "c\\r");
    }

    @Test
    void onlyTheMarkAtTheStartIsDropped() throws IOException {
        assertThat(lines("\uFEFFa\n\uFEFFb".getBytes(UTF_8))).containsExactly("a", "\uFEFFb");
        assertThat(lines("\uFEFF".getBytes(UTF_8))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16WithAMarkBecomesUtf8(String name) throws IOException {
        Charset charset = Charset.forName(name);
        assertThat(lines("\uFEFF東京\r\n🙂\né".getBytes(charset))).containsExactly("東京", "🙂", "é");
        assertThat(lines("\uFEFFalone".getBytes(charset))).containsExactly("alone");
        assertThat(lines(("\uFEFF" + "🙂\n".repeat(50_000)).getBytes(charset)))
                .isEqualTo(Collections.nCopies(50_000, "🙂"));
    }

    /** One of the two bytes of "上" is that of a line feed. */
    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void halfACharacterIsNoLineEnd(String name) throws IOException {
        assertThat(lines("\uFEFF上海\r\n東京".getBytes(Charset.forName(name)))).containsExactly("上海", "東京");
    }

    @Test
    void bytesThatOnlyStartLikeUtf16StayBytes() throws IOException {
        assertThat(lines("\u00ff\u00feab\ncd\n".getBytes(ISO_8859_1))).containsExactly("\\xff\\xfeab", "cd");
        assertThat(lines("\u00ff\u00fe\0\n".getBytes(ISO_8859_1))).containsExactly("\\xff\\xfe\\x00");
    }

    @Test
    void theLimitCountsNeitherMarkNorLineEnd() throws IOException {
        String full = "x".repeat(LIMIT);
        LineReader reader = reader(new ByteArrayInputStream(("\uFEFF" + full + "\r\n" + full + "x\n").getBytes(UTF_8)));
        assertThat(reader.next().orElseThrow()).asString(UTF_8).isEqualTo(full);
        assertThatThrownBy(reader::next)
                .hasMessage("line 2 of the input is longer than the limit of 12 bytes for a message");
    }

    @ParameterizedTest
    @ValueSource(ints = {LIMIT + 1, LIMIT + 10, 300_000})
    void itCanGoOnAfterALineThatIsTooLong(int length) throws IOException {
        LineReader reader = reader(new ByteArrayInputStream(("x".repeat(length) + "\nnext\n").getBytes(UTF_8)));

        assertThatThrownBy(reader::next).isInstanceOf(LineReader.TooLongException.class);

        assertThat(reader.next().orElseThrow()).asString(UTF_8).isEqualTo("next");
        assertThat(reader.place()).startsWith("line 2 ");
    }

    @Test
    void anEndlessLineIsRefused() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 0;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return length;
            }
        };
        assertThatThrownBy(reader(endless)::next).hasMessageStartingWith("line 1 of the input is longer");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aLineIsReturnedWithoutWaitingForMore(String name) throws IOException {
        try (PipedOutputStream typed = new PipedOutputStream()) {
            LineReader reader = reader(new PipedInputStream(typed));
            typed.write("\uFEFFone\ntw".getBytes(Charset.forName(name)));
            assertThat(reader.next().orElseThrow()).asString(UTF_8).isEqualTo("one");
            typed.write("o\n".getBytes(Charset.forName(name)));
            assertThat(reader.next().orElseThrow()).asString(UTF_8).isEqualTo("two");
        }
    }

    private static LineReader reader(InputStream in) {
        return new LineReader(in, "the input", LIMIT);
    }

    private static List<String> lines(byte[] input) throws IOException {
        LineReader reader = reader(new ByteArrayInputStream(input));
        List<String> lines = new ArrayList<>();
        for (Optional<byte[]> line = reader.next(); line.isPresent(); line = reader.next()) {
            lines.add(Printable.of(line.get()));
        }
        return lines;
    }
}
