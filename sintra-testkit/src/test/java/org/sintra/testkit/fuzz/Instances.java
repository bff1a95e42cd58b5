package org.sintra.testkit.fuzz;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.Secrecy;
import org.sintra.channel.internal.fifo.FifoMachine;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.binary.Bias;
import org.sintra.internal.binary.Negotiable;
import org.sintra.internal.binary.PlainMachine;
import org.sintra.internal.binary.ValidatedMachine;
import org.sintra.internal.broadcast.ConsistentMachine;
import org.sintra.internal.broadcast.ReliableMachine;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.multivalued.ArrayMachine;
import org.sintra.internal.multivalued.Order;
import org.sintra.internal.runtime.Envelope;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.world.DealtKeys;

/** An instance of every kind; of a broadcast, one whose sender is honest and one whose sender is not. */
final class Instances {
    /** Opens an instance at one party. */
    interface Opener {
        <M extends Message, T extends Machine<M>> Instance<M, T> open(Blueprint<M, T> blueprint);
    }

    /** The names are one letter, so that few mutations are wasted on them. */
    static final List<Envelope> ALL = Arrays.stream(InstanceKind.values())
            .flatMap(kind -> sendersOf(kind).stream()
                    .map(sender -> new Envelope(
                            new InstanceId(
                                    Character.toString(
                                            'a' + List.of(InstanceKind.values()).indexOf(kind)),
                                    sender),
                            kind,
                            Envelope.Purpose.MESSAGE)))
            .toList();

    private Instances() {}

    /** Opens the instance at a party, and returns what gives it that party's input. */
    static Runnable open(Opener engine, int party, Envelope instance, Consumer<Object> output) {
        InstanceId id = instance.id();
        Bytes value = Bytes.utf8("from " + party);
        boolean bit = party % 2 == 0;
        return switch (instance.kind()) {
            case RELIABLE_BROADCAST ->
                input(
                        engine.open(ReliableMachine.blueprint(id, output::accept)),
                        id.sender() == party ? machine -> machine.send(value) : machine -> {});
            case CONSISTENT_BROADCAST ->
                input(
                        engine.open(ConsistentMachine.blueprint(id, closing -> output.accept(closing.payload()))),
                        id.sender() == party ? machine -> machine.send(value) : machine -> {});
            case BINARY_AGREEMENT ->
                input(engine.open(PlainMachine.blueprint(id, output::accept)), machine -> machine.propose(bit));
            case VALIDATED_AGREEMENT -> validated(engine, id, Bias.NONE, new Negotiable(bit, value), output);
            case AGREEMENT_BIASED_TO_FALSE -> validated(engine, id, Bias.TO_FALSE, new Negotiable(bit, value), output);
            case AGREEMENT_BIASED_TO_TRUE -> validated(engine, id, Bias.TO_TRUE, new Negotiable(bit, value), output);
            case ARRAY_AGREEMENT_IN_FIXED_ORDER -> array(engine, id, Order.FIXED, value, output);
            case ARRAY_AGREEMENT_IN_HASHED_ORDER -> array(engine, id, Order.HASHED, value, output);
            case ARRAY_AGREEMENT_IN_COIN_ORDER -> array(engine, id, Order.COIN, value, output);
            case ATOMIC_CHANNEL, SECURE_CHANNEL -> {
                Optional<Secrecy> secrecy = Optional.of(new Secrecy(Instances::encrypt, 4))
                        .filter(unused -> instance.kind() == InstanceKind.SECURE_CHANNEL);
                Chatter chatter = new Chatter(output);
                // So little is kept that a request for the past can get a replay or a checkpoint.
                ChannelSettings settings = new ChannelSettings(true, 4096);
                yield input(engine.open(AtomicMachine.blueprint(id, settings, secrecy, chatter)), machine -> {
                    chatter.unsent.addAll(Collections.nCopies(3, value));
                    machine.wake();
                });
            }
            case RELIABLE_CHANNEL, CONSISTENT_CHANNEL -> {
                Chatter chatter = new Chatter(output, each -> each.batch().lane() == 0 && each.sequence() == 0);
                ChannelSettings settings = new ChannelSettings(true, 4096);
                yield input(engine.open(FifoMachine.blueprint(id, instance.kind(), settings, chatter)), machine -> {
                    chatter.unsent.addAll(Collections.nCopies(3, value));
                    machine.wake();
                });
            }
        };
    }

    /** Gives the same ciphertext in every run, so that the shares in the seeds fit. */
    private static Ciphertext encrypt(Hash label, Bytes plaintext) {
        return KeyCodecs.members(Bench.PARTIES)
                .get(0)
                .group()
                .encryptor(DealtKeys.seeded(label.hashCode()))
                .encrypt(label, plaintext);
    }

    private static List<Integer> sendersOf(InstanceKind kind) {
        boolean isBroadcast = kind == InstanceKind.RELIABLE_BROADCAST || kind == InstanceKind.CONSISTENT_BROADCAST;
        return isBroadcast ? List.of(0, Bench.HOSTILE) : List.of(InstanceId.NO_SENDER);
    }

    private static Runnable validated(
            Opener engine, InstanceId id, Bias bias, Negotiable proposal, Consumer<Object> output) {
        return input(
                engine.open(ValidatedMachine.blueprint(id, bias, decided -> output.accept(decided.bit()))), machine -> {
                    machine.validateWith(value -> value.proof().size() > 0);
                    machine.propose(proposal);
                });
    }

    private static Runnable array(Opener engine, InstanceId id, Order order, Bytes proposal, Consumer<Object> output) {
        return input(
                engine.open(ArrayMachine.blueprint(id, order, output::accept)),
                machine -> machine.propose(proposal, value -> value.size() > 0));
    }

    private static <M extends Message, T extends Machine<M>> Runnable input(
            Instance<M, T> instance, Consumer<T> input) {
        return () -> instance.input(input);
    }

    /** Sends each message in a batch of its own. Its output is a batch that all must have alike: by default, the first. */
    private static final class Chatter implements Application {
        private final Deque<Bytes> unsent = new ArrayDeque<>();
        private final Consumer<Object> output;

        private final Predicate<OrderedBatch> isOutput;

        Chatter(Consumer<Object> output) {
            this(output, each -> each.position() == 0 && each.end() > 0);
        }

        Chatter(Consumer<Object> output, Predicate<OrderedBatch> isOutput) {
            this.output = output;
            this.isOutput = isOutput;
        }

        @Override
        public List<Bytes> take(int maxBytes, int maxSingleBytes) {
            return unsent.isEmpty() ? List.of() : List.of(unsent.remove());
        }

        @Override
        public Optional<Ciphertext> takeCiphertext(int maxBytes) {
            return Optional.empty();
        }

        @Override
        public void determined(List<OrderedBatch> batches) {}

        @Override
        public int nextSize() {
            return unsent.isEmpty() ? 0 : unsent.element().size();
        }

        @Override
        public boolean isFinished() {
            return false;
        }

        @Override
        public void deliver(List<OrderedBatch> batches, long end) {
            batches.stream()
                    .filter(isOutput)
                    .forEach(each -> output.accept(each.batch().tip()));
        }

        @Override
        public void resume(long nextSequence, boolean hasVotedToClose) {}

        @Override
        public void pruned(long position) {}

        @Override
        public long pinnedPosition() {
            return Long.MAX_VALUE;
        }

        @Override
        public boolean isClearOf(long from, long to) {
            return true;
        }

        @Override
        public void ordered(long count) {}

        @Override
        public void laneLost() {
            throw new AssertionError("an honest party's lane holds a batch that it did not make");
        }

        @Override
        public void muted() {
            throw new AssertionError("a party that has its journal is mute");
        }

        @Override
        public void closed() {
            throw new AssertionError("the channel has closed without an honest vote");
        }
    }
}
