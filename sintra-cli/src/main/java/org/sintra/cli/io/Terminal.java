package org.sintra.cli.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Console;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.util.Optional;
import org.sintra.internal.text.Printable;

/**
 * Asks the operator for a secret. It uses the process's controlling terminal, because standard input and output may
 * carry data, and then the JDK has no {@link Console}. That serves only on systems without {@code /dev/tty}.
 */
public final class Terminal {
    private static final File DEVICE = new File("/dev/tty");

    private Terminal() {}

    public static boolean isPresent() throws IOException {
        if (!DEVICE.exists()) {
            return console().isPresent();
        }
        try {
            new RandomAccessFile(DEVICE, "r").close();
            return true;
        } catch (FileNotFoundException noControllingTerminal) {
            return false;
        }
    }

    /** Reads a line without showing it, from a terminal that {@link #isPresent}. Gives nothing at the end of input. */
    public static Optional<byte[]> askSecret(String prompt) throws IOException {
        if (!DEVICE.exists()) {
            return console()
                    .map(console -> console.readPassword("%s", prompt))
                    .map(line -> new String(line).getBytes(UTF_8));
        }
        String settings = stty("-g");
        Thread onSignal = new Thread(() -> restore(settings), "sintra-terminal");
        Runtime.getRuntime().addShutdownHook(onSignal);
        try (RandomAccessFile terminal = new RandomAccessFile(DEVICE, "rw")) {
            stty("-echo");
            terminal.write(prompt.getBytes(UTF_8));
            // This reads one byte at a time and maps each to a character, so it takes nothing past the line.
            String line = terminal.readLine();
            terminal.write('\n');
            return Optional.ofNullable(line).map(text -> text.getBytes(ISO_8859_1));
        } finally {
            restore(settings);
            Runtime.getRuntime().removeShutdownHook(onSignal);
        }
    }

    /** JDK 22 to 24 have a console even where standard input is a pipe, and a method that tells so. */
    @SuppressWarnings("SystemConsoleNull")
    private static Optional<Console> console() {
        return Optional.ofNullable(System.console()).filter(console -> {
            try {
                return Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
            } catch (ReflectiveOperationException olderJdk) {
                return true;
            }
        });
    }

    private static void restore(String settings) {
        try {
            stty(settings);
        } catch (IOException e) {
            StandardError.say("could not restore the terminal; run 'stty sane'");
        }
    }

    @CanIgnoreReturnValue
    private static String stty(String argument) throws IOException {
        Process stty = new ProcessBuilder("stty", argument)
                .redirectInput(DEVICE)
                .redirectErrorStream(true)
                .start();
        try (InputStream output = stty.getInputStream()) {
            String said = new String(output.readAllBytes(), UTF_8).strip();
            if (stty.waitFor() != 0) {
                throw new IOException("cannot hide what is typed at this terminal: " + Printable.of(said));
            }
            return said;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while setting up the terminal");
        }
    }
}
