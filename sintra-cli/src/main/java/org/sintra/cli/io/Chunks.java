package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.stream.Stream;

/** An input, piece by piece as it arrives. Bytes pass unchanged, except that UTF-16 text becomes UTF-8. */
interface Chunks {
    /** What a pipe holds on Linux. */
    int MAX_LENGTH = 64 << 10;

    /** Blocks until there is at least one byte; empty at the end. */
    byte[] next() throws IOException;

    /** Blocks until the first line has arrived. */
    static Chunks of(InputStream input) throws IOException {
        InputStream in = new BufferedInputStream(input);
        if (isUtf16(peekAtFirstLine(in))) {
            Reader reader = new InputStreamReader(in, UTF_16);
            char[] chars = new char[MAX_LENGTH];
            return () -> new String(chars, 0, Math.max(0, reader.read(chars))).getBytes(UTF_8);
        }
        byte[] bytes = new byte[MAX_LENGTH];
        return () -> Arrays.copyOf(bytes, Math.max(0, in.read(bytes)));
    }

    /** Up to the first line feed and one byte beyond, where little-endian text has the line feed's other half. */
    private static byte[] peekAtFirstLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        in.mark(MAX_LENGTH + 1);
        int last = 0;
        while (last != '\n' && line.size() < MAX_LENGTH && (last = in.read()) >= 0) {
            line.write(last);
        }
        if (last == '\n' && in.available() > 0) {
            line.write(in.read());
        }
        in.reset();
        return line.toByteArray();
    }

    /** Binary data may start like a byte-order mark too, so the end of the first line must also be UTF-16. */
    private static boolean isUtf16(byte[] firstLine) {
        boolean isUnfinished = !com.google.common.primitives.Bytes.contains(firstLine, (byte) '\n');
        return Stream.of(UTF_16LE, UTF_16BE)
                .map(charset -> new String(firstLine, 0, firstLine.length & ~1, charset))
                .anyMatch(text -> text.startsWith("\uFEFF") && (text.endsWith("\n") || isUnfinished));
    }
}
