package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Splits an input into lines of bytes. A line ends with LF or CRLF, or with the input; empty lines count; a byte-order
 * mark before the first line is dropped. It never holds much more than one line of the largest size.
 */
public final class LineReader {
    private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);

    private final InputStream in;
    private final String source;
    private final int maxLineBytes;
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private @Nullable Chunks chunks;
    private byte[] chunk = {};
    private int offset;
    private long number;
    private boolean hasEnded;

    /** Whether the rest of a line that was too long has yet to be passed over. */
    private boolean isInLongLine;

    /** A line is over the limit. The reader can go on with the next. */
    public static final class TooLongException extends IOException {
        private static final long serialVersionUID = 1;

        private TooLongException(String message) {
            super(message);
        }
    }

    /** Reads nothing yet. Error messages call the input by the printable name {@code source}. */
    public LineReader(InputStream in, String source, int maxLineBytes) {
        this.in = in;
        this.source = source;
        this.maxLineBytes = maxLineBytes;
    }

    /**
     * The next line without its end, as soon as it has arrived; empty at the end of the input.
     *
     * @throws IOException if the line is too long or cannot be read; the message gives its number
     */
    public Optional<byte[]> next() throws IOException {
        while (isInLongLine && hasMoreBytes()) {
            isInLongLine = chunk[offset++] != '\n';
        }
        number++;
        pending.reset();
        boolean isTerminated = false;
        while (!isTerminated && hasMoreBytes()) {
            int end = offset;
            while (end < chunk.length && chunk[end] != '\n') {
                end++;
            }
            pending.write(chunk, offset, end - offset);
            isTerminated = end < chunk.length;
            offset = end + 1;
            isInLongLine = !isTerminated;
            checkLength(pending.size() - MARK.length - "\r".length());
        }
        byte[] line = trim(pending.toByteArray(), isTerminated);
        checkLength(line.length);
        return isTerminated || line.length > 0 ? Optional.of(line) : Optional.empty();
    }

    private boolean hasMoreBytes() throws IOException {
        if (offset >= chunk.length && !hasEnded) {
            try {
                chunks = chunks == null ? Chunks.of(in) : chunks;
                chunk = chunks.next();
            } catch (IOException e) {
                throw new IOException(place() + " cannot be read: " + e.getMessage(), e);
            }
            offset = 0;
            hasEnded = chunk.length == 0;
        }
        return !hasEnded;
    }

    private byte[] trim(byte[] line, boolean isTerminated) {
        boolean hasMark = number == 1 && Arrays.equals(Arrays.copyOf(line, MARK.length), MARK);
        boolean hasReturn = isTerminated && line.length > 0 && line[line.length - 1] == '\r';
        return Arrays.copyOfRange(line, hasMark ? MARK.length : 0, line.length - (hasReturn ? 1 : 0));
    }

    private void checkLength(int bytes) throws IOException {
        if (bytes > maxLineBytes) {
            throw new TooLongException(
                    place() + " is longer than the limit of " + maxLineBytes + " bytes for a message");
        }
    }

    /** Names the latest line. */
    public String place() {
        return "line " + number + " of " + source;
    }
}
