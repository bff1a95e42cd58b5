package org.sintra.testkit.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static net.jqwik.api.Arbitraries.oneOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

class PrintableTest {
    private static final Pattern PART = Pattern.compile("\\\\x(\\p{XDigit}{2})|\\\\([\\\\tnr])|[^\\\\]");

    /** Text with stray bytes in it. */
    @Provide
    Arbitrary<Bytes> inputs() {
        return oneOf(
                        Values.bytes(0, 4),
                        Values.texts(0).map(Bytes::utf8),
                        Arbitraries.of("\\", "\\x41", "\\n").map(Bytes::utf8))
                .list()
                .ofMaxSize(6)
                .reduce(
                        Bytes.EMPTY,
                        (head, tail) -> new Encoder().fixed(head).fixed(tail).toBytes());
    }

    /** Long enough to be cut. */
    @Provide
    Arbitrary<String> texts() {
        return oneOf(Values.texts(0), Arbitraries.of("\"", "\\"))
                .list()
                .ofMaxSize(40)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1")
    void anyBytesBecomeOnePrintableLineThatGivesThemBack(@ForAll("inputs") Bytes input) {
        String line = Printable.of(input.unwrap());

        assertThat(line).matches(Lines::isPrintable);
        assertThat(unescape(line)).isEqualTo(input.unwrap());
    }

    @Property(seed = "2")
    void noTextGetsOutOfItsQuotes(@ForAll("texts") String text) {
        assertThat(Printable.quoted(text)).matches(Lines::isPrintable).matches("\"([^\"\\\\]|\\\\.)*\"");
    }

    private static byte[] unescape(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Matcher part = PART.matcher(line); part.find(); ) {
            out.writeBytes(
                    part.group(1) != null
                            ? HexFormat.of().parseHex(part.group(1))
                            : part.group().translateEscapes().getBytes(UTF_8));
        }
        return out.toByteArray();
    }
}
