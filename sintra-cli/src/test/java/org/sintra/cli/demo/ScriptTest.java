package org.sintra.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptTest {
    @TempDir
    Path dir;

    @Test
    void allPartiesTakeTurnsBeforeTheKillAndTheSurvivorsAfterIt() throws IOException {
        Script script = read("x\n".repeat(11));
        assertThat(script.beforeKill()).extracting(Script.Line::sender).containsExactly(0, 1, 2, 3, 0);
        assertThat(script.afterKill()).extracting(Script.Line::sender).containsExactly(1, 2, 3, 1, 2, 3);
    }

    @Test
    void aFileWithTooManyLinesOrBytesIsRefused() {
        assertThatThrownBy(() -> read("\n".repeat(Script.MAX_FILE_LINES + 1)))
                .hasMessageMatching("line 500001 of .* is past the demo's limit .*");
        assertThatThrownBy(() -> read(("x".repeat(1 << 20) + "\n").repeat(17)))
                .hasMessageMatching("line 17 of .* is past the demo's limit .*");
    }

    private Script read(String text) throws IOException {
        return Script.read(Files.writeString(dir.resolve("text"), text), 4);
    }
}
