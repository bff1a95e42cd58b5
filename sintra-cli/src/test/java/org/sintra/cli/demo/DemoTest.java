package org.sintra.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.sintra.cli.io.LineWriter;
import org.sintra.internal.wire.Bytes;

/** Runs the demo over shell scripts that play broken parties. */
class DemoTest {
    private static final Script SCRIPT =
            new Script(4, List.of(), List.of(new Script.Line(1, Bytes.utf8("a")), new Script.Line(2, Bytes.utf8("b"))));

    private static final String ONE_ORDER = "printf '0\\tparty-1\\ta\\n1\\tparty-2\\tb\\n'; exec cat >/dev/null";
    private static final String OTHER_ORDER = "printf '0\\tparty-2\\tb\\n1\\tparty-1\\ta\\n'; exec cat >/dev/null";

    private final List<Path> folders = new ArrayList<>();

    @AfterEach
    void nothingIsLeftBehind() {
        assertThat(ProcessHandle.current().children()).isEmpty();
        assertThat(folders.get(0).getParent().getParent()).doesNotExist();
    }

    @Test
    void aSurvivorWithAnotherOrderFailsTheDemo() {
        assertThatThrownBy(() -> runWith(OTHER_ORDER, Duration.ofMinutes(1)))
                .hasMessageStartingWith("the parties disagree at position 0: party-2");
    }

    @Test
    void aPartyThatEndsFailsTheDemo() {
        assertThatThrownBy(() -> runWith("echo first >&2; echo last >&2; exit 3", Duration.ofMinutes(1)))
                .hasMessage("party-2 ended by itself, with status 3; its last message was: last");
    }

    @Test
    void aPartyThatDeliversNothingFailsTheDemo() {
        assertThatThrownBy(() -> runWith("exec cat >/dev/null", Duration.ofSeconds(1)))
                .hasMessageMatching("no progress for 1 s: party-\\d has delivered 0 of 2 lines");
    }

    private void runWith(String brokenParty, Duration patience) throws Exception {
        Function<Path, List<String>> command = folder -> {
            folders.add(folder);
            return List.of("sh", "-c", folder.endsWith("party-2") ? brokenParty : ONE_ORDER);
        };
        try (Stage stage = new Stage(command, patience)) {
            new Demo(stage, new LineWriter(OutputStream.nullOutputStream()), unused -> {}).run(SCRIPT);
        }
    }
}
