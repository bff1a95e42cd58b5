package org.sintra.cli;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The Porcupine program in {@code tools/linearizability}. A test that makes one is skipped where Go is absent. */
final class Checker {
    private final Shell shell;
    private final Path program;

    Checker(Shell shell, Path dir) throws Exception {
        this.shell = shell;
        this.program = dir.resolve("linearizability");
        ProcessBuilder build = new ProcessBuilder("go", "build", "-buildvcs=false", "-o", program.toString(), ".")
                .directory(Path.of("../tools/linearizability").toFile());
        Run building;
        try {
            building = shell.run(build);
        } catch (IOException noGo) {
            building = abort("Go is not installed: " + noGo.getMessage());
        }
        building.awaitSuccess();
    }

    /** The status, a space, and the one line that it printed. */
    String verdict(List<String> history) throws Exception {
        Path file = Files.write(program.resolveSibling("history.txt"), history);
        Run run = shell.run(new ProcessBuilder(program.toString())
                .redirectInput(file.toFile())
                .redirectErrorStream(true));
        return run.awaitExit() + " " + String.join("\n", run.out().all());
    }
}
