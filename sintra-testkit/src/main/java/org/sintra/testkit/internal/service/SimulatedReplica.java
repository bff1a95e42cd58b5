package org.sintra.testkit.internal.service;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.replica.Caller;
import org.sintra.service.internal.replica.Posting;
import org.sintra.service.internal.replica.Reception;
import org.sintra.service.internal.replica.Replica;
import org.sintra.service.internal.replica.ReplicaEvent;
import org.sintra.service.internal.replica.ReplicaHost;
import org.sintra.service.internal.site.SiteFolder;
import org.sintra.service.internal.snapshot.Store;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;

/** A real {@link Replica} at a simulated node, until that restarts. It is called as its real driver calls it. */
final class SimulatedReplica {
    private static final int MESSAGES_PER_TURN = 4;

    /** No run orders so many messages, unless its replicas keep each other busy. */
    private static final int MAX_POSITION = 1500;

    @FunctionalInterface
    interface Task<T> {
        void run(T target) throws IOException;
    }

    private final Stage stage;
    private final SimulatedNode node;
    private final WatchedMachine machine;
    private final ChannelPort port;
    private final Replica replica;
    private final Optional<Liar> liar;
    private final Optional<SimulatedEmbassy> embassy;
    private final List<Runnable> hangUps = new ArrayList<>();
    private final long slowestTurnMillis;
    private Map<String, Key> clients = Map.of();
    private @Nullable SimulatedDialer peers;
    private boolean isWorkDue;
    private boolean isRoomAwaited;
    private boolean hasEnded;

    SimulatedReplica(Stage stage, SimulatedNode node) throws IOException {
        this.stage = stage;
        this.node = node;
        this.slowestTurnMillis = stage.world().pick(List.of(1L, 1L, 5L, 60L));
        Host host = new Host();
        this.embassy = stage.frontier().map(frontier -> new SimulatedEmbassy(stage, frontier, this));
        Optional<Posting> posting = Optional.empty();
        if (stage.frontier().isPresent()) {
            Frontier frontier = stage.frontier().get();
            posting = Optional.of(new Posting(
                    frontier.atlas(),
                    frontier.limits(),
                    SiteFolder.claim(node.disk(), stage.realm(), frontier.atlas()),
                    embassy.orElseThrow(),
                    event -> {
                        stage.world().trace(() -> node + " notes " + event);
                        frontier.note(event);
                    }));
        }
        Store store = Store.open(node.disk(), stage.realm(), host::warn);
        this.machine = new WatchedMachine(stage, node);
        this.port = new ChannelPort(stage, node, store.position(), this::wake);
        this.liar = node.isHonest() ? Optional.empty() : Optional.of(new Liar(stage, node, port));
        this.replica = new Replica(stage.realm(), stage.settings(), machine.logic(), store, host, posting);
        node.whenEnded(this::end);
        turn(Replica::start);
    }

    SimulatedNode node() {
        return node;
    }

    Optional<SimulatedEmbassy> embassy() {
        return embassy;
    }

    long busyUntil() {
        return embassy.map(SimulatedEmbassy::busyUntil).orElse(0L);
    }

    boolean isComplete() {
        return !hasEnded && replica.isReading() && machine.isComplete();
    }

    Map<String, Key> clients() {
        return clients;
    }

    void accept(Caller caller, Runnable hangUp) {
        hangUps.add(hangUp);
        post(reception -> reception.onConnected(caller));
    }

    boolean turnsAway(Key key) {
        return !hasEnded
                && !clients.containsValue(key)
                && stage.realm().group().partyKeys().stream().map(Key::of).noneMatch(key::equals);
    }

    void post(Task<Reception> task) {
        later(0, running -> task.run(running.reception()));
    }

    void cast(Entry.Vote vote) {
        later(
                0,
                running -> running.cast(
                        vote, standing -> stage.world().trace(() -> node + " hears that " + vote + " is " + standing)));
    }

    /** What a caller really gets in place of an answer. */
    Optional<Answer> disguise(Answer truth) {
        return liar.isPresent() ? liar.get().twist(truth) : Optional.of(truth);
    }

    /** Whether a liar takes an ask, so that the replica never sees it. */
    boolean overhears(Ask ask) {
        return !hasEnded && liar.isPresent() && liar.get().intercepts(ask);
    }

    /** All that it holds, once it is known to have applied every command. */
    String finalState() {
        Violation.unless(replica.isReading(), "progress: %s is still fetching a snapshot", node);
        machine.checkComplete();
        return "position " + replica.position() + " with the clients " + clients.keySet();
    }

    void later(long micros, Task<Replica> task) {
        if (!hasEnded) {
            node.after(micros, () -> {
                turn(task);
                wake();
            });
        }
    }

    private void wake() {
        if (!isWorkDue && !hasEnded) {
            isWorkDue = true;
            node.after(stage.within(slowestTurnMillis), () -> turn(running -> work()));
        }
    }

    private void turn(Task<Replica> task) {
        try {
            task.run(replica);
            machine.throwIfBroken();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Violation | UncheckedIOException e) {
            throw e;
        } catch (RuntimeException e) {
            machine.throwIfBroken();
            if (node.isHonest()) {
                throw new Violation("crash: the replica of " + node + " threw " + e, e);
            }
            end();
        }
    }

    private void work() throws IOException {
        isWorkDue = false;
        if (isRoomAwaited && port.hasRoom()) {
            isRoomAwaited = false;
            replica.onRoom();
        }
        int read = 0;
        while (read < MESSAGES_PER_TURN && replica.isReading() && readNext()) {
            read++;
        }
        if (replica.isReading()) {
            port.overdueUpTo().ifPresent(replica::onLogOverdue);
        }
        if (replica.settle() || read == MESSAGES_PER_TURN) {
            wake();
        }
    }

    private boolean readNext() throws IOException {
        if (port.gap().isPresent()) {
            replica.onGap(port.gap().getAsLong());
            return false;
        }
        long reached = port.position();
        Violation.unless(
                reached < MAX_POSITION || embassy.isPresent(),
                "progress: the replicas are still talking after %s messages",
                reached);
        Optional<Delivered> next = port.poll();
        if (next.isPresent()) {
            liar.ifPresent(present -> present.onDelivered(next.get()));
            replica.onDelivered(next.get());
        } else {
            embassy.ifPresent(present -> present.open(replica.courier().orElseThrow()));
            replica.onCaughtUp(reached, stage.settings().isSecure() ? port.orderedAndRead() : 0);
        }
        return next.isPresent();
    }

    private void end() {
        hasEnded = true;
        embassy.ifPresent(SimulatedEmbassy::close);
        stage.switchboard().withdraw(node.party(), this);
        Optional.ofNullable(peers).ifPresent(SimulatedDialer::close);
        hangUps.forEach(hangUp -> stage.world().timeline().after(stage.within(50), hangUp));
    }

    /** Hears the other replicas, for as long as this one wants the connections that it was made for. */
    private final class Fetch implements SimulatedDialer.Listener {
        final SimulatedDialer dialer =
                new SimulatedDialer(stage, Key.of(stage.keyOf(node.party()).verifyingKey()), this);

        @Override
        public void onAnswer(int party, Answer answer) {
            ifWanted(running -> running.onPeerAnswer(party, answer));
            if (answer instanceof Answer.Chunk
                    && node.isHonest()
                    && stage.oneIn(30)
                    && stage.switchboard().takeBreak()) {
                node.after(0, () -> stage.world().timeline().after(0, node::restart));
            }
        }

        @Override
        public void onUnlinked(int party, String why) {
            ifWanted(running -> running.onPeerUnlinked(party));
        }

        private void ifWanted(Task<Replica> task) {
            later(0, running -> {
                if (dialer.equals(peers)) {
                    task.run(running);
                }
            });
        }
    }

    private final class Host implements ReplicaHost {
        @Override
        public Keyring keyring() {
            return node.keyring();
        }

        @Override
        public OptionalLong submit(Bytes message, boolean isCiphertext) {
            OptionalLong sequence =
                    port.submit(liar.map(present -> present.falsify(message)).orElse(message), isCiphertext);
            isRoomAwaited |= sequence.isEmpty();
            return sequence;
        }

        @Override
        public long seek(long position) {
            return port.seek(position);
        }

        @Override
        public void keepFrom(long position) {
            port.keepFrom(position);
        }

        @Override
        public void dialPeers(boolean isWanted) {
            Optional.ofNullable(peers).ifPresent(SimulatedDialer::close);
            peers = isWanted ? new Fetch().dialer : null;
            if (peers != null) {
                IntStream.range(0, stage.world().parties())
                        .filter(party -> party != node.party())
                        .forEach(peers::dial);
            }
        }

        @Override
        public void sendToPeer(int peer, Ask ask) {
            requireNonNull(peers).send(peer, ask);
        }

        @Override
        public void after(Duration delay, Runnable action) {
            // A run is short, so at times a status must come sooner than it would.
            later(
                    TimeUnit.MICROSECONDS.convert(delay)
                            / stage.pick(1, embassy.isPresent() ? List.of(1, 1, 1, 10) : List.of(1, 10)),
                    running -> action.run());
        }

        @Override
        public void onClients(Map<String, Key> now) {
            clients = now;
            Violation.unless(
                    !node.isHonest()
                            || Sets.difference(now.keySet(), Set.of(ServiceScenario.GUEST))
                                    .equals(stage.realm().group().clients().keySet()),
                    "admission: %s has the clients %s, which no honest party voted for",
                    node,
                    now.keySet());
            stage.switchboard().announce(node.party(), SimulatedReplica.this);
        }

        @Override
        public void onThrown(String client, Exception thrown) {
            Throwables.throwIfUnchecked(thrown);
            throw new IllegalStateException(thrown);
        }

        @Override
        public void warn(String what) {
            stage.world().trace(() -> node + " warns: " + what);
        }

        @Override
        public void note(ReplicaEvent event) {
            if (node.isHonest()) {
                stage.world().trace(() -> node + " notes " + event);
                stage.world().replicaEvents().add(event);
            }
        }
    }
}
