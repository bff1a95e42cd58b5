package org.sintra.internal.runtime;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Gauge;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Phase;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.runtime.Envelope.Purpose;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;
import org.sintra.internal.wire.Traffic;

/**
 * Runs all the instances of one node in one epoch. Everything happens in turns: a packet, an input or a timer goes to a machine, the
 * machine takes its own and any early messages that it now can, and what it said is transmitted. Not thread-safe.
 */
public final class Engine implements Network.Listener {
    /** So many closed channels stay for the peers that lack their endings. Each takes a few kilobytes. */
    private static final int MAX_RESTING = 64;

    final FadingKeyring keyring;
    final Scheduler scheduler;
    final Observer observer;
    final Transmitter transmitter;
    final EarlyMessages early;
    final RoundTrips roundTrips;
    final Answers answers;

    private final Map<InstanceId, Instance<?, ?>> instances = new LinkedHashMap<>();
    private final Set<InstanceId> resting = new LinkedHashSet<>();
    private final Set<Instance<?, ?>> unsettled = new LinkedHashSet<>();

    /** The links on which a message for some instance that was not open had to be dropped. */
    private final Set<Link> linksWithDrops = new LinkedHashSet<>();

    private PartySet everLinked = PartySet.EMPTY;
    private boolean isTransmitDue;
    private boolean isStopped;

    public Engine(
            Keyring keyring,
            Journal journal,
            Network network,
            Scheduler scheduler,
            Observer observer,
            long earlyBytesPerPeer) {
        this.keyring = new FadingKeyring(keyring);
        this.scheduler = scheduler;
        this.observer = observer;
        Quorums quorums = keyring.verifier().quorums();
        this.transmitter = new Transmitter(network, keyring.self(), quorums.parties());
        this.early = new EarlyMessages(quorums.parties(), earlyBytesPerPeer, this::dropped);
        this.roundTrips = new RoundTrips(quorums);
        this.answers = new Answers(
                journal,
                keyring.verifier().term(),
                transmitter,
                (delay, action) -> scheduler.after(delay, () -> turn(action)));
    }

    /** Starts an instance that is not open, from where its journal left off. */
    public <M extends Message, T extends Machine<M>> Instance<M, T> open(Recollection<M, T> past) {
        return open(past, Phase.RUNNING);
    }

    <M extends Message, T extends Machine<M>> Instance<M, T> open(Recollection<M, T> past, Phase phase) {
        InstanceId id = past.blueprint.id();
        if (resting.contains(id)) {
            release(id);
        }
        checkState(!instances.containsKey(id), "%s is open", id);
        Instance<M, T> instance = new Instance<>(this, past);
        instances.put(id, instance);
        turn(() -> {
            answers.forget(id);
            linksWithDrops.forEach(link -> instance.dropped(link, false));
            instance.start(past, phase);
            early.handOver(id);
        });
        return instance;
    }

    /** Ignores everything from now on. */
    public void stop() {
        isStopped = true;
    }

    public boolean isStopped() {
        return isStopped;
    }

    public Optional<Duration> roundTripTo(int peer) {
        return roundTrips.to(peer);
    }

    /** Those of the channels that are running. */
    public Map<InstanceId, Gauge> gauges() {
        Map<InstanceId, Gauge> gauges = new LinkedHashMap<>();
        instances.forEach((id, instance) -> instance.machine()
                .flatMap(Machine::gauge)
                .filter(gauge -> !resting.contains(id))
                .ifPresent(gauge -> gauges.put(id, gauge)));
        return gauges;
    }

    public boolean isLinked(int peer) {
        return Arrays.stream(Traffic.values()).allMatch(traffic -> transmitter.isUp(new Link(peer, traffic)));
    }

    /** Whether a peer that is linked, or may be about to be, has yet to get something from this node. */
    public boolean isNeeded() {
        return peers().filter(peer -> isLinked(peer) || !everLinked.contains(peer))
                .anyMatch(peer -> answers.isNeededBy(peer)
                        || instances.values().stream().anyMatch(instance -> instance.isNeededBy(peer)));
    }

    /** Whether something is on its way to the disk. */
    public boolean isWriting() {
        return instances.values().stream().anyMatch(Instance::isWriting);
    }

    /** How much of its budget for early messages a peer has spent. */
    public long earlyBytes(int peer) {
        return early.spentBytes(peer);
    }

    @Override
    public void linkUp(Link link) {
        turn(() -> {
            transmitter.linkUp(link);
            everLinked = isLinked(link.peer()) ? everLinked.with(link.peer()) : everLinked;
            for (Instance<?, ?> instance : instances.values()) {
                instance.greet(link);
                instance.outbox().rewind(link);
            }
        });
    }

    @Override
    public void linkDown(Link link) {
        transmitter.linkDown(link);
    }

    @Override
    public void writable(Link link) {
        turn(() -> {});
    }

    @Override
    public void received(Link link, Parts packet) {
        turn(() -> route(link, packet));
    }

    @Override
    public void roundTrip(int peer, Duration time) {
        roundTrips.measured(peer, time);
    }

    /** Its epoch is over. It has no more links or secrets, and only finishes its writes and reads history. */
    void retire() {
        transmitter.links().forEach(transmitter::linkDown);
        keyring.fade();
    }

    List<ChannelId> restingChannels() {
        return resting.stream()
                .map(id -> new ChannelId(
                        id, requireNonNull(instances.get(id)).outbox().kind()))
                .toList();
    }

    int self() {
        return keyring.self();
    }

    int parties() {
        return keyring.verifier().quorums().parties();
    }

    void unsettled(Instance<?, ?> instance) {
        unsettled.add(instance);
    }

    void fault(int party, InstanceId id, String what) {
        observer.fault(party, "in " + id + ": " + what);
    }

    void ended(InstanceId id) {
        instances.remove(id);
        observer.ended(id);
    }

    /** Past the limit the oldest goes that no peer needs, or else the oldest. */
    void rested(InstanceId id) {
        resting.add(id);
        if (resting.size() > MAX_RESTING) {
            release(resting.stream()
                    .limit(MAX_RESTING)
                    .filter(each -> peers().noneMatch(requireNonNull(instances.get(each))::isNeededBy))
                    .findFirst()
                    .orElse(resting.iterator().next()));
        }
        observer.rested(id);
    }

    void release(InstanceId id) {
        resting.remove(id);
        requireNonNull(instances.remove(id)).outbox().abandon(link -> {});
        early.discard(id);
    }

    private IntStream peers() {
        return IntStream.range(0, parties()).filter(party -> party != self());
    }

    /** Runs an action and all that follows from it. A node that has thrown may be in any state, so it stops. */
    void turn(Runnable action) {
        if (isStopped) {
            return;
        }
        try {
            action.run();
            while (!unsettled.isEmpty()) {
                Instance<?, ?> instance = unsettled.iterator().next();
                instance.settle();
                unsettled.remove(instance);
            }
            if (!isTransmitDue && transmitter.hasWork()) {
                isTransmitDue = true;
                scheduler.soon(() -> turn(this::transmit));
            }
        } catch (RuntimeException | Error e) {
            stop();
            observer.crashed(e);
        }
    }

    private void transmit() {
        isTransmitDue = false;
        transmitter.transmit();
    }

    private Receipt route(Link link, Parts packet) {
        try {
            Decoder in = new Decoder(packet);
            Envelope envelope = Envelope.read(in, parties());
            if (envelope.purpose() != Purpose.MESSAGE) {
                in.end();
            }
            route(link, envelope, in, packet);
        } catch (MalformedException e) {
            observer.fault(link.peer(), "sent a malformed packet: " + e.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Receipt.DONE;
    }

    private void route(Link link, Envelope envelope, Decoder body, Parts packet)
            throws MalformedException, IOException {
        if (envelope.purpose() == Purpose.ROLL_CALL) {
            instances.values().forEach(instance -> instance.greet(link));
            return;
        }
        Instance<?, ?> instance = instances.get(envelope.id());
        Optional<Outbox<?>> outbox = instance == null ? answers.find(link, envelope) : Optional.of(instance.outbox());
        if (outbox.isEmpty()) {
            early.hold(envelope.id(), link, packet.size(), () -> route(link, packet));
            return;
        }
        outbox.get().heardFrom(link.peer());
        InstanceKind kind = outbox.get().kind();
        if (envelope.kind() != kind) {
            fault(
                    link.peer(),
                    envelope.id(),
                    "runs it as " + envelope.kind().inWords() + ", but this party as " + kind.inWords());
        } else if (envelope.purpose() == Purpose.RESEND
                || (envelope.purpose() == Purpose.GREETING && instance == null)) {
            outbox.get().rewind(link);
        } else if (envelope.purpose() == Purpose.MESSAGE && instance != null) {
            instance.receive(link, body, packet.size());
        }
    }

    private void dropped(InstanceId id, Link link, boolean isLive) {
        observer.event(Event.EARLY_DROPPED);
        Instance<?, ?> instance = instances.get(id);
        if (instance == null) {
            linksWithDrops.add(link);
        } else {
            instance.dropped(link, isLive);
        }
    }
}
