package org.sintra.testkit.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.net.Packet;
import org.sintra.internal.runtime.Engine;
import org.sintra.internal.runtime.Envelope;
import org.sintra.internal.runtime.Footing;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.runtime.Observer;
import org.sintra.internal.runtime.Recollection;
import org.sintra.internal.runtime.Scheduler;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.Parts;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.codec.Lines;

/**
 * Three honest engines with all {@link Instances} open, on one queue of tasks. It is much lighter than the simulator,
 * since the fuzzer needs a new one for every input.
 */
final class Bench {
    static final int PARTIES = 4;
    static final int HOSTILE = 3;

    private final List<Keyring> keyrings;
    private final Envelope active;
    private final List<Engine> engines = new ArrayList<>();
    private final Deque<Runnable> tasks = new ArrayDeque<>();
    private final Deque<Runnable> timers;
    private final Map<InstanceId, Map<Integer, Object>> outputs = new HashMap<>();
    private BiConsumer<Link, Bytes> wiretap = (link, packet) -> {};

    /** Only the active instance gets inputs. Timers that are not hasty wait until nothing else is left. */
    Bench(List<Keyring> keyrings, Envelope active, boolean hasHastyTimers) {
        this.keyrings = keyrings;
        this.active = active;
        this.timers = hasHastyTimers ? tasks : new ArrayDeque<>();
        IntStream.range(0, HOSTILE).forEach(party -> start(party, Instances.ALL));
    }

    /** Starts an honest engine in the hostile party's place, and shows what it sends. */
    void standIn(BiConsumer<Link, Bytes> listener) {
        wiretap = listener;
        start(HOSTILE, List.of(active));
    }

    /** Hands a party a packet from the hostile one. */
    void deliver(int recipient, Traffic traffic, Bytes packet) {
        engines.get(recipient).received(new Link(HOSTILE, traffic), Parts.of(packet));
    }

    /** Returns how many were run, which is fewer if the group has come to rest. */
    @CanIgnoreReturnValue
    int runTasks(int count) {
        int done = 0;
        for (; done < count && !(tasks.isEmpty() && timers.isEmpty()); done++) {
            (tasks.isEmpty() ? timers : tasks).remove().run();
        }
        return done;
    }

    /** Only a broadcast of the hostile party's may fail to end. */
    void checkProgress() {
        if (active.id().sender() != HOSTILE) {
            assertThat(outputs.get(active.id())).as("the outputs of %s", active).hasSize(HOSTILE);
        }
    }

    private void start(int party, List<Envelope> instances) {
        Surroundings surroundings = new Surroundings(party);
        Engine engine = new Engine(
                keyrings.get(party),
                surroundings.journal,
                surroundings,
                surroundings,
                surroundings,
                16 * Limits.EARLY_OVERHEAD_BYTES);
        engines.add(engine);
        for (Envelope instance : instances) {
            Runnable input =
                    Instances.open(surroundings, party, instance, value -> onOutput(party, instance.id(), value));
            if (instance.equals(active)) {
                tasks.add(input);
            }
        }
        IntStream.range(0, PARTIES)
                .filter(peer -> peer != party)
                .forEach(
                        peer -> Stream.of(Traffic.values()).forEach(traffic -> engine.linkUp(new Link(peer, traffic))));
    }

    private void onOutput(int party, InstanceId id, Object value) {
        Map<Integer, Object> byParty = outputs.computeIfAbsent(id, unused -> new HashMap<>());
        assertThat(byParty.put(party, value)).as("an earlier output of %s", id).isNull();
        assertThat(byParty.values()).as("the outputs of %s", id).containsOnly(value);
    }

    private final class Surroundings implements Network, Scheduler, Observer, Instances.Opener {
        private final Journal journal = Journal.on(new MemoryDisk(), new Random(1), Optional.empty());
        private final int party;

        Surroundings(int party) {
            this.party = party;
        }

        @Override
        public boolean isWritable(Link link) {
            return true;
        }

        @Override
        public void send(Link link, Packet packet) {
            if (link.peer() < engines.size()) {
                tasks.add(() -> {
                    if (party == HOSTILE) {
                        wiretap.accept(link, packet.bytes());
                    }
                    engines.get(link.peer()).received(new Link(party, link.traffic()), packet.parts());
                });
            }
        }

        @Override
        public void flush() {}

        @Override
        public void soon(Runnable task) {
            tasks.add(task);
        }

        @Override
        public void after(Duration delay, Runnable task) {
            timers.add(task);
        }

        @Override
        public void offload(Work work) {
            tasks.add(() -> {
                try {
                    work.run().run();
                } catch (IOException e) {
                    crashed(e);
                }
            });
        }

        @Override
        public void persist(Work work) {
            offload(work);
        }

        @Override
        public <M extends Message, T extends Machine<M>> Instance<M, T> open(Blueprint<M, T> blueprint) {
            try {
                return engines.get(party)
                        .open(Recollection.load(
                                blueprint,
                                journal,
                                Footing.of(KeyCodecs.members(PARTIES).get(party).keyring())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void ended(InstanceId id) {}

        @Override
        public void rested(InstanceId id) {}

        @Override
        public Duration hedgeDelay(Duration roundTrip) {
            return roundTrip;
        }

        @Override
        public void fault(int accused, String what) {
            assertThat(accused).as("the party that is blamed for: %s", what).isEqualTo(HOSTILE);
            assertThat(what).matches(Lines::isPrintable);
        }

        @Override
        public void event(Event event) {}

        @Override
        public void crashed(Throwable cause) {
            throw new AssertionError("the engine of party " + party + " has crashed", cause);
        }
    }
}
