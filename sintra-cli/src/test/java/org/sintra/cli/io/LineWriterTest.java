package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineWriterTest {
    @Test
    void manyWholeLinesShareOneWrite() throws IOException {
        List<String> writes = new ArrayList<>();
        LineWriter writer = new LineWriter(new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                writes.add(new String(bytes, offset, length, UTF_8));
            }
        });
        for (int i = 0; i < 20_000; i++) {
            writer.write("zürich 1");
        }
        writer.flush();
        assertThat(writes).hasSize(4).allMatch(write -> write.endsWith("\n"));
        assertThat(String.join("", writes)).isEqualTo("zürich 1\n".repeat(20_000));
    }

    @Test
    void aReaderThatHasGoneIsNoFailure() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
            LineWriter writer = new LineWriter(out);
            writer.write("unread");
            writer.flush();
            assertThat(writer.isRead()).isFalse();
        }
    }

    @Test
    void anyOtherErrorIsAFailure() throws IOException {
        LineWriter writer = new LineWriter(new ByteArrayOutputStream() {
            @Override
            public void flush() throws IOException {
                throw new IOException("No space left on device");
            }
        });
        writer.write("lost");
        assertThatThrownBy(writer::flush).hasMessage("cannot write to standard output: No space left on device");
    }
}
