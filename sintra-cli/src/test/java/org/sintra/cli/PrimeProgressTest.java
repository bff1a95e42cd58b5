package org.sintra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrimeProgressTest {
    private static final String START = "sintra: looking for the primes of the RSA keys: ";

    @Test
    void aTerminalGetsOneLineThatMoves() {
        assertThat(shown(true).replace(START, ""))
                .isEqualTo("\r0 of 2 found |\r0 of 2 found /\r1 of 2 found -\r2 of 2 found  \n");
    }

    @Test
    void aFileGetsALineForEachPrime() {
        assertThat(shown(false).replace(START, "")).isEqualTo("0 of 2 found\n1 of 2 found\n2 of 2 found\n");
    }

    private static String shown(boolean isTerminal) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrimeProgress progress = new PrimeProgress(new PrintStream(bytes, false, UTF_8), isTerminal);
        IntStream.of(0, 0, 1, 2).forEach(found -> progress.update(found, 2));
        return bytes.toString(UTF_8);
    }
}
