package org.sintra.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sintra.LocalGroup;

class NodeMetricsTest {
    private final MeterRegistry registry = new SimpleMeterRegistry();

    @Test
    void aNodeOfTheSameNameTakesOverTheGaugesOnceTheyAreClosed() {
        try (LocalGroup first = LocalGroup.start(2);
                NodeMetrics metrics = new NodeMetrics(first.node(0))) {
            metrics.bindTo(registry);
            assertThat(registry.get("sintra.peer.linked")
                            .tags("party", "party-0", "peer", "party-1")
                            .gauge()
                            .value())
                    .isOne();
            assertThat(registry.get("sintra.failures.to.spare").gauge().value()).isZero();
        }
        assertThat(registry.getMeters()).isEmpty();

        try (LocalGroup second = LocalGroup.start(4);
                NodeMetrics metrics = new NodeMetrics(second.node(0))) {
            metrics.bindTo(registry);
            assertThat(registry.get("sintra.peer.linked").gauges()).hasSize(3);
            assertThat(registry.get("sintra.failures.to.spare").gauge().value()).isOne();
        }
    }

    @Test
    void closingLeavesOtherMetersAlone() {
        try (LocalGroup group = LocalGroup.start(2);
                NodeMetrics other = new NodeMetrics(group.node(1))) {
            other.bindTo(registry);
            registry.counter("own", "party", "party-0");
            List<Meter> before = registry.getMeters();
            NodeMetrics metrics = new NodeMetrics(group.node(0));
            metrics.bindTo(registry);

            metrics.close();

            assertThat(registry.getMeters()).containsExactlyInAnyOrderElementsOf(before);
            assertThatIllegalStateException().isThrownBy(() -> metrics.bindTo(registry));
        }
    }
}
