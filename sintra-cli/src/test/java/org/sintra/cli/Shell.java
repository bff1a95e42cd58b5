package org.sintra.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts processes for a test, and kills those that are left at its end. */
final class Shell implements AfterEachCallback {
    private final List<Process> started = new ArrayList<>();

    /** The command line of the built jar, in the ASCII locale so that nothing works thanks to the machine's own. */
    static ProcessBuilder command(Object... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                System.getProperty("sintra.jar"));
        Arrays.stream(arguments).map(Object::toString).forEach(builder.command()::add);
        builder.environment().put("LC_ALL", "C");
        // The JVM would announce these on standard error.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }

    Run sintra(Object... arguments) throws IOException {
        return run(command(arguments));
    }

    Run run(ProcessBuilder builder) throws IOException {
        return new Run(start(builder));
    }

    Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        started.add(process);
        return process;
    }

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        for (Process process : started) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
        }
    }
}
