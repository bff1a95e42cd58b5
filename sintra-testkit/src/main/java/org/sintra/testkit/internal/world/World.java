package org.sintra.testkit.internal.world;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Traffic;
import org.sintra.service.internal.replica.ReplicaEvent;

/** A group of nodes, the connections between them, and the clock. It runs until nothing is left to happen. */
public final class World {
    /** No run that makes progress comes near this, so reaching it means that the parties talk in circles. */
    private static final long MAX_STEPS = 3_000_000;

    private final Random random;
    private final Quorums quorums;
    private final WorldSettings settings;
    private final PartySet byzantine;
    private final @Nullable Consumer<String> tracer;
    private final Timeline timeline;
    private final Ledger ledger;
    private final List<SimulatedNode> nodes = new ArrayList<>();
    private final List<Connection> connections = new ArrayList<>();
    private final List<Pipe> held = new ArrayList<>();
    private final List<Consumer<Transfer>> wiretaps = new ArrayList<>();
    private final Multiset<Event> events = EnumMultiset.create(Event.class);
    private final Multiset<ReplicaEvent> replicaEvents = EnumMultiset.create(ReplicaEvent.class);
    private final Queue<Runnable> dueAtRest = new ArrayDeque<>();
    private final Multiset<String> faults = TreeMultiset.create();
    private Schedule schedule = transfer -> 0;
    private Consumer<SimulatedNode> application = node -> {};
    private long steps;
    private int restarts;

    /** Makes one node for each party. {@code tracer}, if there is one, takes a line for all that happens. */
    public World(
            String groupName,
            Random random,
            Quorums quorums,
            WorldSettings settings,
            PartySet byzantine,
            @Nullable Consumer<String> tracer) {
        this(groupName, random, new Timeline(), quorums, settings, byzantine, tracer);
    }

    /** For one of several worlds on one clock. */
    public World(
            String groupName,
            Random random,
            Timeline timeline,
            Quorums quorums,
            WorldSettings settings,
            PartySet byzantine,
            @Nullable Consumer<String> tracer) {
        this.random = random;
        this.timeline = timeline;
        this.quorums = quorums;
        this.settings = settings;
        this.byzantine = byzantine;
        this.tracer = tracer;
        this.ledger = new Ledger(groupName, quorums, byzantine, settings.isRsa());
        wiretaps.add(new Ballots()::check);
        for (int party = 0; party < quorums.parties(); party++) {
            nodes.add(new SimulatedNode(this, party, String.valueOf(party), !byzantine.contains(party)));
            for (int lower = 0; lower < party; lower++) {
                for (Traffic traffic : Traffic.values()) {
                    connections.add(new Connection(this, lower, party, traffic));
                }
            }
        }
    }

    public Random random() {
        return random;
    }

    /** One of the items, at random. */
    public <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    public Quorums quorums() {
        return quorums;
    }

    public int parties() {
        return quorums.parties();
    }

    public WorldSettings settings() {
        return settings;
    }

    public Timeline timeline() {
        return timeline;
    }

    public Ledger ledger() {
        return ledger;
    }

    /** The parties' nodes by index, and after them any twins. */
    public List<SimulatedNode> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    public List<SimulatedNode> correctNodes() {
        return nodes.stream().filter(SimulatedNode::isCorrect).toList();
    }

    public List<SimulatedNode> honestNodes() {
        return nodes.stream().filter(SimulatedNode::isHonest).toList();
    }

    public List<Connection> connections() {
        return Collections.unmodifiableList(connections);
    }

    /** How often the honest nodes took each rare path. */
    public Multiset<Event> events() {
        return events;
    }

    /** Likewise for their replicas of a service. */
    public Multiset<ReplicaEvent> replicaEvents() {
        return replicaEvents;
    }

    /** Runs an action once nothing else can happen. Unlike a timer, it does not keep held packets waiting. */
    public void atRest(Runnable action) {
        dueAtRest.add(action);
    }

    /** What the honest nodes reported of the others. */
    public Multiset<String> faults() {
        return faults;
    }

    public int restarts() {
        return restarts;
    }

    public long steps() {
        return steps;
    }

    /** Gives a Byzantine party a second node with the same keys. */
    public SimulatedNode addTwin(int party) {
        checkArgument(byzantine.contains(party));
        SimulatedNode twin = new SimulatedNode(this, party, party + "'", false);
        nodes.add(twin);
        return twin;
    }

    /** Shows the listener every packet as it is sent. */
    public void wiretap(Consumer<Transfer> listener) {
        wiretaps.add(listener);
    }

    public void trace(Supplier<String> line) {
        if (tracer != null) {
            tracer.accept(String.format(
                    Locale.ROOT, "%10.3f ms  %s", (double) timeline.now() / Timeline.MILLISECOND, line.get()));
        }
    }

    /** Starts the application at each node, and after each restart. The caller steps the clock, so the schedule must hold nothing back. */
    public void start(Consumer<SimulatedNode> start, Schedule adversary) {
        application = start;
        schedule = adversary;
        nodes.forEach(application);
        connections.forEach(connection -> connection.replace(0, 0));
        schedule.start();
    }

    /** Starts, and runs until no packet is in flight and no timer is set. */
    public void run(Consumer<SimulatedNode> start, Schedule adversary) {
        start(start, adversary);
        while (releaseFreed() || timeline.step() || releaseAny() || stir()) {
            if (++steps > MAX_STEPS) {
                throw new Violation("progress: the parties are still talking after " + MAX_STEPS + " steps");
            }
        }
    }

    Schedule schedule() {
        return schedule;
    }

    /** Which of a party's nodes a peer is connected to. Twins share the peers out, and at random after a reconnect. */
    SimulatedNode nodeFacing(int party, int peer) {
        List<SimulatedNode> copies =
                nodes.stream().filter(node -> node.party() == party).toList();
        long honestBefore =
                honestNodes().stream().filter(node -> node.party() < peer).count();
        return timeline.now() == 0 ? copies.get((int) honestBefore % copies.size()) : pick(copies);
    }

    void onRestart(SimulatedNode node) {
        restarts++;
        long downtime = 1 + random.nextLong(pick(List.of(5L, 100L, 600L)) * Timeline.MILLISECOND);
        connections.stream()
                .filter(connection -> connection.joins(node.party()))
                .forEach(connection ->
                        connection.replace(downtime + random.nextLong(downtime), downtime + random.nextLong(downtime)));
        node.after(downtime, () -> application.accept(node));
    }

    void hold(Pipe pipe) {
        held.add(pipe);
    }

    void onSent(Transfer transfer) {
        wiretaps.forEach(listener -> listener.accept(transfer));
    }

    void onEvent(Event event) {
        events.add(event);
    }

    void onFault(SimulatedNode accuser, int accused, String what) {
        Violation.unless(
                byzantine.contains(accused), "blame: %s reports the honest party %s %s", accuser, accused, what);
        faults.add(what.substring(what.indexOf(": ") + 1).strip());
    }

    private boolean releaseFreed() {
        for (int i = 0; i < held.size(); i++) {
            if (!held.get(i).isHeld()) {
                held.remove(i).deliverNext();
                return true;
            }
        }
        return false;
    }

    private boolean stir() {
        Optional<Runnable> next = Optional.ofNullable(dueAtRest.poll());
        next.ifPresent(Runnable::run);
        return next.isPresent();
    }

    private boolean releaseAny() {
        if (held.isEmpty()) {
            return false;
        }
        held.remove(random.nextInt(held.size())).deliverNext();
        return true;
    }
}
