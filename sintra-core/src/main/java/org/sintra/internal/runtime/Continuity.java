package org.sintra.internal.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Phase;
import org.sintra.internal.net.Network;
import org.sintra.internal.wire.Bytes;

/** Keeps a node's instances going from epoch to epoch, with an {@link Engine} for each. It is used on the protocol thread alone. */
public final class Continuity {
    /** How a channel has wound down. There is no ending if this party had aborted it, or it was closed when the term began. */
    public record End(ChannelId channel, Optional<Ending> ending) {}

    final Journal journal;
    private final Network network;
    private final Scheduler scheduler;
    private final Observer observer;
    private final long earlyBytesPerPeer;
    private final Function<ChannelId, Blueprint<?, ?>> standIns;
    private final Map<InstanceId, Berth<?, ?>> berths = new LinkedHashMap<>();
    private final List<Runnable> awaitingStillness = new ArrayList<>();
    private Engine engine;
    private Footing footing;
    private volatile boolean isDraining;

    /** Present at the end of a term: the channels that are winding down. All others stand still. */
    private Optional<Map<ChannelId, Phase.WindingDown>> lastChannels = Optional.empty();

    /** The observer is not told of instances that end or rest: their owners are. */
    public Continuity(
            Footing footing,
            Journal journal,
            Network network,
            Scheduler scheduler,
            Observer observer,
            long earlyBytesPerPeer,
            Function<ChannelId, Blueprint<?, ?>> standIns) {
        this.footing = footing;
        this.journal = journal;
        this.network = network;
        this.scheduler = scheduler;
        this.observer = observer;
        this.earlyBytesPerPeer = earlyBytesPerPeer;
        this.standIns = standIns;
        this.engine = newEngine();
    }

    /** That of the present epoch. */
    public Engine engine() {
        return engine;
    }

    /** Makes a place for an instance, on any thread. Nothing runs there until it is {@linkplain #open opened}. */
    public <M extends Message, T extends Machine<M>> Berth<M, T> berthFor(
            Blueprint<M, T> blueprint, Berth.Owner owner) {
        return new Berth<>(this, blueprint, owner);
    }

    /** No other owner may have the id open. */
    public void open(Berth<?, ?> berth) {
        Berth<?, ?> standIn = berths.put(berth.blueprint.id(), berth);
        if (standIn == null) {
            berth.settle();
        } else {
            berth.succeed(standIn);
        }
    }

    /** Has the channels refuse further messages, and returns whether all that they have taken are ordered. */
    public boolean drain() {
        isDraining = true;
        return berths.values().stream()
                        .filter(berth -> berth.blueprint.kind().isChannel() && !berth.drain())
                        .count()
                == 0;
    }

    /** Whether it has been told to {@link #drain}. Any thread may ask. */
    public boolean isDraining() {
        return isDraining;
    }

    /** Stops every channel until it is wound down, or the next term begins. */
    public void freeze() {
        if (lastChannels.isEmpty()) {
            lastChannels = Optional.of(Map.of());
            settleAll();
        }
    }

    /** Lets the channels go on. Nobody must have been told what a survey has found. */
    public void thaw() {
        lastChannels = Optional.empty();
        settleAll();
    }

    /** Freezes the channels, and tells what the journal then holds. */
    public void survey(Consumer<Survey> then) {
        Footing surveyed = footing;
        freeze();
        awaitingStillness.add(() -> scheduler.read(() -> {
            Survey survey = Survey.of(journal, surveyed, standIns);
            return () -> then.accept(survey);
        }));
        onStill();
    }

    /** Brings these channels to their ends, given the evidence for each, whether or not they are open. */
    public void windDown(Map<ChannelId, List<Bytes>> evidence, Consumer<End> listener) {
        awaitingStillness.clear();
        lastChannels = Optional.of(Maps.toMap(
                evidence.keySet(),
                channel -> new Phase.WindingDown(
                        requireNonNull(evidence.get(channel)), ending -> listener.accept(new End(channel, ending)))));
        settleAll();
        evidence.keySet().forEach(this::standInFor);
    }

    /** Goes on under other keys. The caller links the new {@link #engine} to its peers. */
    public void moveTo(Footing next) {
        boolean isNewTerm =
                next.hasLeft() || next.verifier().term() != footing.verifier().term();
        Engine old = engine;
        footing = next;
        engine = newEngine();
        lastChannels = Optional.empty();
        awaitingStillness.clear();
        for (Berth<?, ?> berth : List.copyOf(berths.values())) {
            InstanceId id = berth.blueprint.id();
            if (id.isReserved()
                    || (isNewTerm
                            && (berth.owner == Berth.Owner.NOBODY
                                    || !berth.blueprint.kind().isChannel()))) {
                berth.vacate(() -> {
                    if (berths.remove(id, berth)) {
                        berth.owner.onRefused(Recollection.cutShort(id));
                    }
                });
            }
        }
        settleAll();
        if (!isNewTerm) {
            old.restingChannels().forEach(this::standInFor);
        }
        old.retire();
    }

    Optional<Berth.Setting> settingFor(Berth<?, ?> berth) {
        Blueprint<?, ?> blueprint = berth.blueprint;
        if (!berth.equals(berths.get(blueprint.id()))) {
            return Optional.empty();
        }
        Optional<Phase> phase = blueprint.kind().isChannel() && lastChannels.isPresent()
                ? Optional.<Phase>ofNullable(lastChannels.get().get(new ChannelId(blueprint.id(), blueprint.kind())))
                : Optional.of(footing.hasLeft() ? Phase.LEFT : Phase.RUNNING);
        return phase.map(present -> new Berth.Setting(engine, footing, present));
    }

    /** A stand-in is refused only if its id has been aborted, or used for another kind of protocol. */
    void onRefused(Berth<?, ?> berth, Exception cause) {
        berths.remove(berth.blueprint.id(), berth);
        berth.owner.onRefused(cause);
        if (cause instanceof IOException && berth.owner == Berth.Owner.NOBODY) {
            observer.crashed(cause);
        } else if (berth.owner == Berth.Owner.NOBODY) {
            windingDown(berth.blueprint.id())
                    .forEach((channel, phase) -> phase.listener().accept(Optional.empty()));
        } else {
            windingDown(berth.blueprint.id()).keySet().forEach(this::standInFor);
        }
    }

    private Map<ChannelId, Phase.WindingDown> windingDown(InstanceId id) {
        return Maps.filterKeys(
                lastChannels.orElse(Map.of()), channel -> channel.id().equals(id));
    }

    void onStill() {
        if (!awaitingStillness.isEmpty()
                && berths.values().stream()
                        .allMatch(berth ->
                                berth.isStill() || !berth.blueprint.kind().isChannel())) {
            List<Runnable> due = List.copyOf(awaitingStillness);
            awaitingStillness.clear();
            due.forEach(Runnable::run);
        }
    }

    private void standInFor(ChannelId channel) {
        Berth<?, ?> present = berths.get(channel.id());
        if (present == null) {
            open(berthFor(standIns.apply(channel), Berth.Owner.NOBODY));
        } else if (present.blueprint.kind() != channel.kind()) {
            Optional.ofNullable(windingDown(channel.id()).get(channel))
                    .ifPresent(phase -> phase.listener().accept(Optional.empty()));
        }
    }

    private void settleAll() {
        List.copyOf(berths.values()).forEach(Berth::settle);
    }

    private Engine newEngine() {
        return new Engine(footing.keyring(), journal, network, scheduler, new Relay(), earlyBytesPerPeer);
    }

    private final class Relay implements Observer {
        @Override
        public void fault(int party, String what) {
            observer.fault(party, what);
        }

        @Override
        public void event(Event event) {
            observer.event(event);
        }

        @Override
        public void ended(InstanceId id) {
            Optional.ofNullable(berths.remove(id)).ifPresent(berth -> berth.owner.onEnded());
            windingDown(id).keySet().forEach(Continuity.this::standInFor);
            onStill();
        }

        @Override
        public void rested(InstanceId id) {
            Optional.ofNullable(berths.remove(id)).ifPresent(berth -> berth.owner.onRested());
            onStill();
        }

        @Override
        public void crashed(Throwable cause) {
            observer.crashed(cause);
        }
    }
}
