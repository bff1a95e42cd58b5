package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SimulateIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @Test
    void itShowsItsProgressAndCountsTheRarePaths() throws Exception {
        Run run = shell.sintra("simulate", "--seed", 5, "--seeds", 10);
        run.awaitSuccess();
        assertThat(run.out().all())
                .anyMatch(line -> line.endsWith(" abstention"))
                .last()
                .isEqualTo("no violation in 10 seeds");
        assertThat(run.err().all()).hasSize(10).last().asString().endsWith("#] 10/10");
    }

    @Test
    void aTraceIsTheSameInEveryProcess() throws Exception {
        Run first = shell.sintra("simulate", "--seeds", 12, "--trace");
        Run second = shell.sintra("simulate", "--seeds", 12, "--trace");
        first.awaitSuccess();
        second.awaitSuccess();
        assertThat(first.out().all())
                .anyMatch(line -> line.contains(" delivers "))
                .isEqualTo(second.out().all());
    }
}
