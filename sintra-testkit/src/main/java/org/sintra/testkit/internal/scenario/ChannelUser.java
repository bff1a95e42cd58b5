package org.sintra.testkit.internal.scenario;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.sintra.channel.internal.atomic.Application;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.atomic.ChannelSettings;
import org.sintra.channel.internal.atomic.OrderedBatch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;

/** A node's application on a channel: it sends what it is told to, reads unless it is paused, and checks what it gets. */
public final class ChannelUser {
    private final SimulatedNode node;
    private final ChannelLog log;
    private final ChannelSettings settings;
    private final Deque<Bytes> unsent = new ArrayDeque<>();
    private final Instance<ChannelMessage, AtomicMachine> instance;

    private Runnable onDelivery = () -> {};
    private long position;

    private long orderedCount;
    private boolean isPaused;
    private boolean hasVotedToClose;
    private boolean isClosed;

    ChannelUser(SimulatedNode node, InstanceId id, ChannelSettings settings, ChannelLog log) {
        this.node = node;
        this.log = log;
        this.settings = settings;
        this.instance = node.open(AtomicMachine.blueprint(id, settings, new MachineSide()));
        node.checkAfterEachStep(this::checkBounds);
    }

    public SimulatedNode node() {
        return node;
    }

    /** The position after the last message that it has delivered. */
    public long position() {
        return position;
    }

    public boolean isClosed() {
        return isClosed;
    }

    public boolean hasVotedToClose() {
        return hasVotedToClose;
    }

    /** How many of its own messages it has been told are ordered. */
    long orderedCount() {
        return orderedCount;
    }

    /** Sets what happens after each slot that it delivers. */
    public void onDelivery(Runnable action) {
        onDelivery = action;
    }

    public void send(Bytes payload) {
        if (!hasVotedToClose && !isClosed) {
            node.world().trace(() -> node + " sends " + payload);
            log.onSent(node, payload);
            unsent.add(payload);
            wake();
        }
    }

    public void close() {
        node.world().trace(() -> node + " votes to close");
        hasVotedToClose = true;
        wake();
    }

    /** Stops or resumes reading. A paused reader counts as a whole retention behind. */
    public void setPaused(boolean paused) {
        node.world().trace(() -> node + (paused ? " stops reading" : " reads on"));
        isPaused = paused;
        wake();
    }

    private void wake() {
        node.after(0, () -> instance.input(AtomicMachine::wake));
    }

    private void checkBounds() {
        instance.machine().ifPresent(machine -> ChannelBounds.check(node, machine, instance.outboxSize(), settings));
    }

    private final class MachineSide implements Application {
        @Override
        public List<Bytes> take(int maxBytes, int maxSingleBytes) {
            List<Bytes> taken = new ArrayList<>();
            int room = maxBytes;
            while (!unsent.isEmpty()
                    && Encoder.sizeOfBytes(unsent.getFirst().size()) <= (taken.isEmpty() ? maxSingleBytes : room)) {
                room -= Encoder.sizeOfBytes(unsent.getFirst().size());
                taken.add(unsent.removeFirst());
            }
            return taken;
        }

        @Override
        public boolean isFinished() {
            return hasVotedToClose && unsent.isEmpty();
        }

        @Override
        public void deliver(List<OrderedBatch> batches) {
            node.world().trace(() -> node + " delivers " + batches);
            if (node.isHonest()) {
                check(batches);
            }
            position = batches.get(batches.size() - 1).end();
            node.after(0, onDelivery);
        }

        private void check(List<OrderedBatch> batches) {
            Violation.unless(!isClosed, "closing: %s delivers after the end", node);
            Violation.unless(!batches.isEmpty(), "validity: %s delivers a slot with nothing new", node);
            long expected = Math.max(position, batches.get(0).position());
            Violation.unless(
                    expected == position || settings.retentionBytes() < ChannelLimits.RETENTION_BYTES,
                    "agreement: %s skips from position %s to %s, although all is still kept",
                    node,
                    position,
                    expected);
            for (OrderedBatch batch : batches) {
                Violation.unless(
                        batch.position() == expected,
                        "total order: %s delivers %s after %s",
                        node,
                        batch.position(),
                        expected);
                log.onDelivered(node, batch);
                expected = batch.end();
            }
        }

        @Override
        public boolean hasRoom() {
            return !isPaused || hasVotedToClose;
        }

        @Override
        public void ordered(long count) {
            Violation.unless(
                    !node.isHonest() || count <= log.deliveredOf(node.party()),
                    "durability: %s is told that %s of its messages are ordered before they are",
                    node,
                    count);
            orderedCount = count;
        }

        @Override
        public void laneLost() {
            Violation.unless(!node.isHonest(), "integrity: the lane of %s holds a batch that it did not make", node);
        }

        @Override
        public void closed() {
            node.world().trace(() -> node + " sees the channel close");
            isClosed = true;
        }
    }
}
