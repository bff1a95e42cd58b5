package org.sintra.metrics;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.sintra.Node;
import org.sintra.NodeStatus;

/**
 * Shows a node's {@link NodeStatus} as gauges, whose names begin with {@code sintra.} and which are tagged with the party's name. Reading them asks the node for its status
 * at most once a second. A peer or channel that is new gets its gauges when any is read next. It is thread-safe.
 *
 * <pre>{@code
 * NodeMetrics metrics = new NodeMetrics(node);
 * metrics.bindTo(registry);
 * }</pre>
 */
@SuppressWarnings("exports") // Whoever uses this requires Micrometer, and nobody else should have to.
public final class NodeMetrics implements MeterBinder, AutoCloseable {
    private final Node node;

    // Guarded by this.
    private final List<Binding> bindings = new ArrayList<>();
    private boolean isClosed;

    /** It registers nothing yet. */
    public NodeMetrics(Node node) {
        this.node = requireNonNull(node);
    }

    /**
     * Registers the gauges.
     *
     * @throws IllegalStateException if this has been closed
     */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        checkState(!isClosed, "these metrics are closed");
        Binding binding = new Binding(registry);
        bindings.add(binding);
        binding.renew();
    }

    /** Removes its gauges from every registry, so that another node of that name can have them. It leaves the node running, and may be called again. */
    @Override
    public synchronized void close() {
        isClosed = true;
        bindings.forEach(Binding::remove);
        bindings.clear();
    }

    private record Reading(
            NodeStatus status, Map<String, NodeStatus.Peer> peers, Map<String, NodeStatus.ChannelStatus> channels) {
        static Reading of(NodeStatus status) {
            return new Reading(
                    status,
                    Maps.uniqueIndex(status.peers(), NodeStatus.Peer::name),
                    Maps.uniqueIndex(status.channels(), NodeStatus.ChannelStatus::id));
        }
    }

    private final class Binding {
        private final Supplier<Reading> reading = Suppliers.memoizeWithExpiration(this::renew, Duration.ofSeconds(1));
        private final MeterRegistry registry;
        private final Tags party = Tags.of("party", node.status().name());
        private final List<Gauge> singles = new ArrayList<>();
        private final Map<MultiGauge, Function<Reading, List<MultiGauge.Row<?>>>> tables = new HashMap<>();

        Binding(MeterRegistry registry) {
            this.registry = registry;
            peers("linked", "1 if it is linked", peer -> peer.isLinked() ? 1 : 0);
            peers(
                    "round.trip.seconds",
                    "The running mean of the round trip to it",
                    peer -> peer.roundTrip().map(time -> time.toNanos() / 1e9).orElse(Double.NaN));
            peers("lag", "The slots or batches that it is behind", NodeStatus.Peer::lag);
            peers("faults", "Its faults in this epoch", NodeStatus.Peer::faults);
            channels("position", "The position of its next message", NodeStatus.ChannelStatus::position);
            channels("backlog.bytes", "The batches that have no position yet", NodeStatus.ChannelStatus::backlogBytes);
            channels(
                    "slots.fast",
                    "The slots that their leaders have won in this epoch",
                    NodeStatus.ChannelStatus::fastSlots);
            channels(
                    "slots.slow", "The slots that went to the coin in this epoch", NodeStatus.ChannelStatus::slowSlots);
            single("quorum", "1 if n-t parties are linked", now -> now.hasQuorum() ? 1 : 0);
            single("failures.to.spare", "How many more parties can fail", NodeStatus::failuresToSpare);
            single("epoch", "The epoch of the party's keys", NodeStatus::epoch);
            single("disk.bytes", "The size of the journal and snapshots", NodeStatus::diskBytes);
        }

        Reading renew() {
            Reading now = Reading.of(node.status());
            synchronized (NodeMetrics.this) {
                tables.forEach((gauge, rows) -> gauge.register(rows.apply(now)));
            }
            return now;
        }

        void remove() {
            singles.forEach(registry::remove);
            tables.keySet().forEach(gauge -> gauge.register(List.of()));
            tables.clear();
        }

        private void single(String name, String description, ToDoubleFunction<NodeStatus> value) {
            singles.add(Gauge.builder(
                            "sintra." + name,
                            () -> value.applyAsDouble(reading.get().status()))
                    .description(description)
                    .tags(party)
                    .register(registry));
        }

        private void peers(String name, String description, ToDoubleFunction<NodeStatus.Peer> value) {
            table("peer", name, description, Reading::peers, value);
        }

        private void channels(String name, String description, ToDoubleFunction<NodeStatus.ChannelStatus> value) {
            table("channel", name, description, Reading::channels, value);
        }

        private <T> void table(
                String tag,
                String name,
                String description,
                Function<Reading, Map<String, T>> rows,
                ToDoubleFunction<T> value) {
            MultiGauge gauge = MultiGauge.builder("sintra." + tag + "." + name)
                    .description(description)
                    .tags(party)
                    .register(registry);
            tables.put(
                    gauge,
                    now -> rows.apply(now).keySet().stream()
                            .<MultiGauge.Row<?>>map(key -> MultiGauge.Row.of(
                                    Tags.of(tag, key),
                                    () -> Optional.ofNullable(
                                                    rows.apply(reading.get()).get(key))
                                            .map(value::applyAsDouble)
                                            .orElse(Double.NaN)))
                            .toList());
        }
    }
}
