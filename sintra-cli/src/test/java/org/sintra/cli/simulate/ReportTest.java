package org.sintra.cli.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashMultiset;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.sintra.cli.io.LineWriter;
import org.sintra.testkit.internal.run.Outcome;
import org.sintra.testkit.internal.run.Plan;
import org.sintra.testkit.internal.run.Simulation;
import org.sintra.testkit.internal.world.Violation;

class ReportTest {
    @Test
    void aViolationStopsTheRunsAndNamesItsSeed() {
        Report report = new Report();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Outcome broken = new Outcome(
                Plan.of(77),
                Optional.of(new Violation("agreement: 0 and 1 differ")),
                5,
                0,
                HashMultiset.create(),
                HashMultiset.create(),
                HashMultiset.create());

        assertThat(report.add(Simulation.run(Plan.of(76)))).isTrue();
        assertThat(report.add(broken)).isFalse();

        assertThatThrownBy(() -> report.finish(new LineWriter(out)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("sintra simulate --seed 77 --trace");
        assertThat(out.toString(UTF_8))
                .contains("seed 77: ", "violation of agreement: 0 and 1 differ")
                .doesNotContain("no violation");
    }
}
