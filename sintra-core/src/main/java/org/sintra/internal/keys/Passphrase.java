package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** A passphrase in Unicode's form NFKC, so that it is the same from any keyboard, editor or system. */
public final class Passphrase {
    /** As much as a terminal takes in one line everywhere. */
    public static final int MAX_BYTES = 1000;

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final char REPLACEMENT = '\uFFFD';
    private static final CharMatcher LINE_END = CharMatcher.anyOf("\r\n");
    private static final String TOO_LONG = "the passphrase is longer than the limit of " + MAX_BYTES + " bytes";

    private final String text;

    private Passphrase(String text) {
        this.text = text;
    }

    /**
     * Takes these characters, but for white space at either end, which files gain unseen and nobody would know to type.
     *
     * @throws IllegalArgumentException if they are none, too many, or not one line of text
     */
    public static Passphrase of(char[] characters) {
        String text = Normalizer.normalize(CharBuffer.wrap(characters), Normalizer.Form.NFKC)
                .strip();
        checkArgument(!text.isEmpty(), "the passphrase is empty");
        checkArgument(LINE_END.matchesNoneOf(text), "the passphrase has more than one line");
        checkArgument(CharMatcher.javaIsoControl().matchesNoneOf(text), "the passphrase has a control character");
        // Accepting these would let all letters that a locale cannot decode stand for each other.
        checkArgument(
                text.indexOf(REPLACEMENT) < 0 && UTF_8.newEncoder().canEncode(text),
                "the passphrase has a character that could not be decoded; use a UTF-8 locale");
        checkArgument(text.getBytes(UTF_8).length <= MAX_BYTES, TOO_LONG);
        return new Passphrase(text);
    }

    /**
     * Takes a line of UTF-8, without a byte order mark at its start.
     *
     * @throws IllegalArgumentException if the bytes are no UTF-8, or as {@link #of} does
     */
    public static Passphrase ofLine(byte[] line) {
        checkArgument(line.length <= 2 * MAX_BYTES, TOO_LONG);
        String text;
        try {
            text = UTF_8.newDecoder().decode(ByteBuffer.wrap(line)).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("the passphrase is not in UTF-8", e);
        }
        int start = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
        return of(text.substring(start).toCharArray());
    }

    /** Reads a file of one line. It may be a pipe, so that a passphrase need never be on a disk. */
    public static Passphrase read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return ofLine(in.readNBytes(2 * MAX_BYTES + 1));
        } catch (IOException e) {
            throw Problems.at(file, "the passphrase cannot be read", e);
        } catch (IllegalArgumentException e) {
            throw Problems.at(file, String.valueOf(e.getMessage()));
        }
    }

    public char[] toChars() {
        return text.toCharArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Passphrase passphrase && text.equals(passphrase.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return "Passphrase[secret]";
    }

    byte[] toBytes() {
        return text.getBytes(UTF_8);
    }
}
