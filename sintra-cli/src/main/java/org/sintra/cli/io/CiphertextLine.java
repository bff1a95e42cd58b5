package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Base64;
import org.sintra.channel.SecureAtomicChannel;

/** A ciphertext as one line of Base64, which survives mail, a clipboard and {@code cat}. */
public final class CiphertextLine {
    public static final int MAX_BYTES = (SecureAtomicChannel.MAX_CIPHERTEXT_BYTES + 2) / 3 * 4;

    /** As much of the magic bytes as whole digits cover. */
    private static final byte[] START = Base64.getEncoder().encode("SINTRA".getBytes(ISO_8859_1));

    private CiphertextLine() {}

    public static boolean startsAsOne(byte[] line) {
        return line.length > START.length && Arrays.equals(line, 0, START.length, START, 0, START.length);
    }

    /** Without the line's end. */
    public static String format(byte[] ciphertext) {
        return Base64.getEncoder().encodeToString(ciphertext);
    }

    /** Blanks around it are ignored. */
    public static byte[] parse(byte[] line) {
        try {
            return Base64.getDecoder().decode(new String(line, ISO_8859_1).strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("that is not the one line of Base64 that 'sintra encrypt' writes", e);
        }
    }
}
