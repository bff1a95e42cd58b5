package org.sintra.internal.group;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.sintra.internal.text.Printable;

/** A small text file as an editor saved it: UTF-8 or UTF-16, with or without a byte-order mark, any line ends. */
record TextFile(Path path, int scale) {
    /** Four kilobytes for each of the most parties, and still quick to parse. */
    static final int MAX_BYTES = 256 << 10;

    /** The text, with line feeds for line ends. */
    String read() throws IOException {
        byte[] bytes = readBytes();
        if (bytes.length > scale * MAX_BYTES) {
            throw error("the file is larger than the limit of " + scale * (MAX_BYTES >> 10) + " KiB");
        }
        Charset charset = charsetOf(bytes);
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean isValid = !charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        // A mark also turns up at the start of a later line, where two files were joined.
        String text = decoded.flip().toString().replaceAll("\r\n?", "\n").replaceAll("(?m)^\uFEFF+", "");
        if (!isValid) {
            int line = 1 + CharMatcher.is('\n').countIn(text);
            throw error(line, "this is not " + charset.name() + " text; save the file as UTF-8");
        }
        if (text.indexOf('\0') >= 0) {
            throw error("this is not UTF-8 or UTF-16 text; save the file as UTF-8");
        }
        return text;
    }

    IOException error(String problem) {
        return new IOException(Printable.of(path.toString()) + ": " + problem);
    }

    IOException error(int line, String problem) {
        return new IOException(Printable.of(path.toString()) + ":" + line + ": " + problem);
    }

    private byte[] readBytes() throws IOException {
        if (Files.isDirectory(path)) {
            throw error("this is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return in.readNBytes(scale * MAX_BYTES + 1);
        } catch (NoSuchFileException e) {
            throw error("no such file");
        } catch (AccessDeniedException e) {
            throw error("permission denied");
        } catch (IOException e) {
            String reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
            throw error("cannot be read: " + Printable.of(String.valueOf(reason)));
        }
    }

    /** Without a mark, UTF-16 shows in the zero byte of the first character, which in TOML is ASCII. */
    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        char first = ByteBuffer.wrap(bytes).getChar();
        if (first == 0xFEFF || bytes[0] == 0) {
            return UTF_16BE;
        }
        return first == 0xFFFE || bytes[1] == 0 ? UTF_16LE : UTF_8;
    }
}
