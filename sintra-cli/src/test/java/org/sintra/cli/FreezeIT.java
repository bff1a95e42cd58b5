package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("soak")
class FreezeIT {
    private static final int MISSED_MB = Form.pick(20, 300);
    private static final Load LOAD = new Load(10_000, 20);

    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void aFrozenPartyCostsTheOthersNoMemoryAndCatchesUpUnderLoad() throws Exception {
        LoadedGroup group = new LoadedGroup(shell, DealtGroup.of(4, dir), LOAD);
        group.startAll(0);
        group.awaitAllAtWork();

        group.signal(0, "STOP");
        int frozenAt = group.ordered();
        group.awaitOrdered(frozenAt + MISSED_MB * (1_000_000 / LOAD.lineBytes()));
        int thawedAt = group.ordered();
        assertThat(group.party(0).position()).as("where the frozen party is").isLessThan((frozenAt + thawedAt) / 2);
        group.signal(0, "CONT");

        group.finish();
        System.out.printf("frozen at line %s, thawed at %s, caught up by %s%n", frozenAt, thawedAt, group.ordered());
    }
}
