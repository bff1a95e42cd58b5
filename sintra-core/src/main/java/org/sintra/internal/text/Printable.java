package org.sintra.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;

/**
 * Escapes text so that it takes one line, cannot steer a terminal, and can be turned back into the same bytes.
 * Backslash, tab, line feed and carriage return get their usual escapes. Each byte of any other control character, line
 * separator or direction override, and each byte that is not UTF-8, becomes {@code \xHH}.
 */
public final class Printable {
    private static final int MAX_QUOTED_CHARS = 80;

    private Printable() {}

    public static String of(byte[] bytes) {
        StringBuilder out = new StringBuilder(bytes.length);
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        while (in.hasRemaining()) {
            CoderResult result = decoder.decode(in, decoded.clear(), true);
            decoded.flip().codePoints().forEach(codePoint -> append(codePoint, out));
            for (int i = 0; result.isError() && i < result.length(); i++) {
                appendHex(in.get(), out);
            }
        }
        return out.toString();
    }

    public static String of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** The text in double quotes, for a message; a long one is cut. */
    public static String quoted(String text) {
        boolean isLong = text.length() > MAX_QUOTED_CHARS;
        String shown = isLong ? text.substring(0, MAX_QUOTED_CHARS) : text;
        return '"' + of(shown).replace("\"", "\\\"") + (isLong ? "...\"" : "\"");
    }

    private static void append(int codePoint, StringBuilder out) {
        switch (codePoint) {
            case '\\' -> out.append("\\\\");
            case '\t' -> out.append("\\t");
            case '\n' -> out.append("\\n");
            case '\r' -> out.append("\\r");
            default -> {
                if (steersTheDisplay(codePoint)) {
                    for (byte part : Character.toString(codePoint).getBytes(UTF_8)) {
                        appendHex(part, out);
                    }
                } else {
                    out.appendCodePoint(codePoint);
                }
            }
        }
    }

    private static boolean steersTheDisplay(int codePoint) {
        return Character.isISOControl(codePoint)
                || (codePoint >= 0x2028 && codePoint <= 0x202e)
                || (codePoint >= 0x2066 && codePoint <= 0x2069);
    }

    private static void appendHex(byte value, StringBuilder out) {
        out.append("\\x").append(HexFormat.of().toHexDigits(value));
    }
}
