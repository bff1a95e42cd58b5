package org.sintra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** A process that a test has started, with what it prints. */
record Run(Process process, Lines out, Lines err) {
    Run(Process process) {
        this(process, new Lines(process.getInputStream()), new Lines(process.getErrorStream()));
    }

    void type(String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(2, TimeUnit.MINUTES))
                .as("has ended; it said %s", err.soFar())
                .isTrue();
        return process.exitValue();
    }

    void awaitSuccess() throws Exception {
        int status = awaitExit();
        assertThat(status).as("the status; it said %s", err.all()).isZero();
    }

    /** The only line that it printed before it ended with the status. */
    String awaitFailure(int status) throws Exception {
        assertThat(awaitExit()).as("the status; it said %s", err.all()).isEqualTo(status);
        assertThat(out.all()).isEmpty();
        assertThat(err.all()).singleElement().asString().startsWith("sintra: ").doesNotContain("Exception");
        return err.all().get(0);
    }

    void awaitLines(int count) throws InterruptedException {
        assertThat(out.await(lines -> lines.size() >= count))
                .as(
                        "has printed %s lines, and not %s; it said %s",
                        count, out.soFar().size(), err.soFar())
                .isTrue();
    }

    void awaitMessage(String part) throws InterruptedException {
        assertThat(err.await(lines -> lines.stream().anyMatch(line -> line.contains(part))))
                .as("has said \"%s\"; it said %s", part, err.soFar())
                .isTrue();
    }

    /** Sends SIGTERM, and leaves the output open. */
    void terminate() {
        process.toHandle().destroy();
    }
}
