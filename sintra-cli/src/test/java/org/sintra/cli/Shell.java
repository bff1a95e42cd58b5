package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts processes for a test, and kills those that are left at its end. */
final class Shell implements AfterEachCallback {
    /** With the classes that a party loads already parsed and verified, each process starts sooner. */
    private static final Supplier<String> ARCHIVE_OPTION = Suppliers.memoize(() ->
            // An archive rests on the JDK's own, which not every build has.
            System.getProperty("java.vm.info").contains("sharing")
                    ? "-XX:SharedArchiveFile=" + archiveClasses()
                    : "-Xshare:off");

    private final List<Process> started = new ArrayList<>();

    /** The command line of the built jar, in the ASCII locale so that nothing works thanks to the machine's own. */
    static ProcessBuilder command(Object... arguments) {
        return java(ARCHIVE_OPTION.get(), arguments);
    }

    /** Turns on the second compiler, which alone uses the processor's instructions for large numbers, SHA-256 and AES. */
    static ProcessBuilder optimizing(ProcessBuilder builder) {
        builder.command().remove("-XX:TieredStopAtLevel=1");
        return builder;
    }

    private static ProcessBuilder java(String archiveOption, Object... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xlog:disable",
                archiveOption,
                "-jar",
                System.getProperty("sintra.jar"));
        Arrays.stream(arguments).map(Object::toString).forEach(builder.command()::add);
        builder.environment().put("LC_ALL", "C");
        // The JVM would announce these on standard error.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }

    private static Path archiveClasses() {
        try {
            Path dir = Path.of(System.getProperty("sintra.jar")).resolveSibling("class-archive");
            if (Files.exists(dir)) {
                MoreFiles.deleteRecursively(dir, RecursiveDeleteOption.ALLOW_INSECURE);
            }
            Files.createDirectory(dir);
            Path archive = dir.resolve("sintra.jsa");
            Run party = new Run(java(
                            "-XX:ArchiveClassesAtExit=" + archive,
                            "pipe",
                            DealtGroup.of(1, dir.resolve("group")).folder(0))
                    .start());
            try {
                party.type("one line\n");
                party.awaitLines(1);
                party.terminate();
                party.awaitExit();
            } finally {
                party.process().destroyForcibly();
            }
            assertThat(archive).exists();
            return archive;
        } catch (Exception e) {
            throw new IllegalStateException("cannot archive the classes", e);
        }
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
