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
        if (isUtf16(peek(in))) {
            Reader reader = new InputStreamReader(in, UTF_16);
            char[] chars = new char[MAX_LENGTH];
            return () -> new String(chars, 0, Math.max(0, reader.read(chars))).getBytes(UTF_8);
        }
        byte[] bytes = new byte[MAX_LENGTH];
        return () -> Arrays.copyOf(bytes, Math.max(0, in.read(bytes)));
    }

    /** Up to the first line feed, and whatever else has arrived: in UTF-16 that byte is only half of a character. */
    private static byte[] peek(InputStream in) throws IOException {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        in.mark(MAX_LENGTH + 1);
        int last = 0;
        while (last != '\n' && head.size() < MAX_LENGTH && (last = in.read()) >= 0) {
            head.write(last);
        }
        if (last == '\n') {
            head.writeBytes(in.readNBytes(Math.min(in.available(), MAX_LENGTH + 1 - head.size())));
        }
        in.reset();
        return head.toByteArray();
    }

    /** Binary data may start like a byte-order mark too, so the first line and its end must also be UTF-16. */
    private static boolean isUtf16(byte[] head) {
        boolean isUnfinished = !com.google.common.primitives.Bytes.contains(head, (byte) '\n');
        return Stream.of(UTF_16LE, UTF_16BE)
                .map(charset -> new String(head, 0, head.length & ~1, charset))
                .anyMatch(text -> text.startsWith("\uFEFF") && (isUnfinished || startsWithSoundLine(text)));
    }

    private static boolean startsWithSoundLine(String text) {
        int end = text.indexOf('\n');
        return end >= 0 && text.lastIndexOf('\uFFFD', end) < 0;
    }
}
