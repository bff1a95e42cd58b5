package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the {@code sintra} script in a tree whose Maven and Java are scripts that show how they were called. */
class LauncherTest {
    private static final String MAVEN = """
            echo build >>builds
            echo 'noise from Maven'
            cat >/dev/null
            for argument; do
                case $argument in -Dsintra.jar=*) echo jar >"${argument#*=}" ;; esac
            done
            """;

    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    private Path root;
    private Path source;

    @BeforeEach
    void makeTree() throws IOException {
        root = dir.toRealPath().resolve("source tree");
        source = root.resolve("sintra-cli/src/main/Main.java");
        Files.createDirectories(source.getParent());
        for (Path file : List.of(source, root.resolve("pom.xml"), root.resolve("sintra-cli/pom.xml"))) {
            Files.createFile(file);
        }
        script(root.resolve("sintra"), Files.readString(Path.of("../sintra")));
        script(root.resolve("mvnw"), MAVEN);
        script(dir.resolve("jdk/bin/java"), "echo $$; pwd -P; printf '%s\\n' \"$@\"; cat");
        Files.createSymbolicLink(dir.resolve("link"), Path.of("source tree/sintra"));
    }

    @Test
    void itBuildsAndThenBecomesJavaWithItsArgumentsAndItsInput() throws Exception {
        Run run = launch("a b", "");
        run.awaitSuccess();
        assertThat(run.out().all())
                .startsWith(
                        String.valueOf(run.process().pid()), dir.toRealPath().toString())
                .endsWith("-Xmx1g", "*", "-jar", jar().toString(), "a b", "", "the input");
        assertThat(run.err().all()).contains("noise from Maven");
    }

    @Test
    void itBuildsAgainOnlyAfterAChange() throws Exception {
        launch().awaitSuccess();
        launch().awaitSuccess();
        assertThat(builds()).isEqualTo(1);

        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
        launch().awaitSuccess();
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void copiesThatStartDuringABuildWaitForIt() throws Exception {
        shell.run(new ProcessBuilder("mkfifo", root.resolve("gate").toString())).awaitSuccess();
        script(root.resolve("mvnw"), "cat gate; rm gate\n" + MAVEN);
        List<Run> runs = new ArrayList<>(List.of(launch()));
        runs.get(0).awaitMessage("building");
        runs.addAll(List.of(launch(), launch(), launch()));
        for (Run run : runs.subList(1, 4)) {
            run.awaitMessage("waiting for the build");
        }
        Files.writeString(root.resolve("gate"), "go");
        for (Run run : runs) {
            run.awaitSuccess();
        }
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void theLockOfAKilledBuildIsTakenOver() throws Exception {
        script(root.resolve("mvnw"), "kill -9 $PPID");
        assertThat(launch().awaitExit()).isEqualTo(137);

        script(root.resolve("mvnw"), MAVEN);
        launch().awaitSuccess();
        assertThat(jar()).exists();
    }

    @Test
    void aFailedBuildRunsNothing() throws Exception {
        script(root.resolve("mvnw"), MAVEN + "exit 1");
        Run run = launch();
        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.out().all()).isEmpty();
        assertThat(run.err().all()).endsWith("sintra: the build failed");
        assertThat(jar()).doesNotExist();
    }

    @Test
    void anAsciiLocaleIsReplacedSoThatPathsMayHaveAccents() throws Exception {
        script(dir.resolve("jdk/bin/java"), "echo $LC_ALL");
        assertThat(launch().out().all()).containsExactly("C.UTF-8");
    }

    @Test
    void aWrongJavaHomeIsNamed() throws Exception {
        Files.delete(dir.resolve("jdk/bin/java"));
        assertThat(launch().awaitFailure(1)).contains("JAVA_HOME", dir.toString());
    }

    private Run launch(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(dir.resolve("link").toString()).directory(dir.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", dir.resolve("jdk").toString());
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("JAVA_OPTS", "-Xmx1g *");
        Path input = Files.writeString(Files.createTempFile(dir, "input", null), "the input\n");
        return shell.run(builder.redirectInput(input.toFile()));
    }

    private Path jar() {
        return root.resolve("sintra-cli/target/sintra.jar");
    }

    private int builds() throws IOException {
        return Files.readAllLines(root.resolve("builds")).size();
    }

    private static void script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text.startsWith("#!") ? text : "#!/bin/sh\n" + text);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
