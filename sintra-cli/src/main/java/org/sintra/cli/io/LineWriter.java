package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/**
 * Buffers lines of UTF-8 for standard output, and never splits one between two writes. A reader that goes away, as
 * {@code head} does, is no failure; any other trouble, such as a full disk, is.
 */
public final class LineWriter {
    /** What a pipe holds on Linux. */
    private static final int BUFFER_BYTES = 64 << 10;

    private final OutputStream out;
    private boolean isRead = true;

    public LineWriter(OutputStream out) {
        this.out = new BufferedOutputStream(out, BUFFER_BYTES);
    }

    /** Bypasses {@link System#out}, which hides errors. */
    public static LineWriter toStandardOutput() {
        return new LineWriter(new FileOutputStream(FileDescriptor.out));
    }

    /** False once the reader has gone; lines are then dropped. */
    public boolean isRead() {
        return isRead;
    }

    public void write(String line) throws IOException {
        writeExactly((line + "\n").getBytes(UTF_8));
    }

    public void writeExactly(byte[] bytes) throws IOException {
        attempt(() -> out.write(bytes));
    }

    public void flush() throws IOException {
        attempt(out::flush);
    }

    private void attempt(Output output) throws IOException {
        try {
            if (isRead) {
                output.run();
            }
        } catch (IOException e) {
            if (!isBrokenPipe(e)) {
                throw new IOException("cannot write to standard output: " + e.getMessage(), e);
            }
            isRead = false;
        }
    }

    /** Java gives the cause only as text in the user's language, so this breaks a pipe of its own to compare. */
    private static boolean isBrokenPipe(IOException failure) throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (Pipe.SinkChannel sink = pipe.sink()) {
            sink.write(ByteBuffer.allocate(1));
            return false;
        } catch (IOException broken) {
            return Objects.equals(broken.getMessage(), failure.getMessage());
        }
    }

    private interface Output {
        void run() throws IOException;
    }
}
