package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class DistributionIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @Test
    void theArchiveRunsFromAnyFolderAndThroughALink(@TempDir Path dir) throws Exception {
        Path archive = Path.of(System.getProperty("sintra.archive"));
        Path place = Files.createDirectory(dir.resolve("a folder"));
        shell.run(new ProcessBuilder("tar", "-xzf", archive.toString(), "-C", place.toString()))
                .awaitSuccess();
        Path home = place.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
        Path link = Files.createSymbolicLink(dir.resolve("sintra"), dir.relativize(home.resolve("bin/sintra")));

        assertThat(home.resolve("completion/sintra.bash")).content().contains("cosign", "--metrics");
        assertThat(List.of("config/four.toml", "config/seven.toml", "config/sites/sites.toml", "docs/command.md"))
                .allSatisfy(name -> assertThat(home.resolve(name)).isRegularFile());
        ProcessBuilder command = new ProcessBuilder(link.toString(), "demo").directory(dir.toFile());
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Run demo = shell.run(command);
        demo.awaitSuccess();
        assertThat(demo.err().all()).last().asString().contains("all 4 parties agree");
    }
}
