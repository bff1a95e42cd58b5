package org.sintra.testkit.internal.scenario;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.sintra.channel.internal.atomic.Secrecy;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.ChannelMachine;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;

/**
 * A node's application on a channel, until the node restarts. It sends what it is told to, reads unless it is paused, and
 * checks what it gets.
 */
public final class ChannelUser {
    private final SimulatedNode node;
    private final Witness log;
    private final Optional<Eavesdropper> eavesdropper;
    private final ChannelSettings settings;
    private final Unsent unsent = new Unsent();
    private final Instance<?, ? extends ChannelMachine> instance;

    private Runnable onDelivery = () -> {};
    private Runnable onTaken = () -> {};

    private long position;
    private long end;
    private long oldest;
    private long ordered;
    private boolean isResumed;
    private boolean hasStarted;
    private boolean isReplaying;
    private boolean isPaused;
    private boolean evadesPacing;
    private boolean hasVotedToClose;
    private boolean isClosed;

    <M extends Message, T extends Machine<M> & ChannelMachine> ChannelUser(
            SimulatedNode node,
            BiFunction<Optional<Secrecy>, Application, Blueprint<M, T>> blueprint,
            ChannelSettings settings,
            Optional<Eavesdropper> eavesdropper,
            Witness log,
            long position) {
        this.eavesdropper = eavesdropper;
        this.node = node;
        this.log = log;
        this.settings = settings;
        this.position = position;
        Optional<Secrecy> secrecy = eavesdropper.map(listening -> new Secrecy(
                node.isHonest() ? listening.encryptorOf(node.party()) : CipherThief.serving(node.world(), this),
                ChannelScenario.REMEMBERED_CIPHERTEXTS));
        this.instance = node.open(blueprint.apply(secrecy, new MachineSide()));
    }

    public SimulatedNode node() {
        return node;
    }

    /** The position after the last message that it has read. */
    public long position() {
        return position;
    }

    /** How many of its own messages it knows to be ordered. */
    public long ordered() {
        return ordered;
    }

    public boolean isClosed() {
        return isClosed;
    }

    public boolean hasVotedToClose() {
        return hasVotedToClose;
    }

    /** How many messages its machine is keeping. */
    public int outboxSize() {
        return instance.outboxSize();
    }

    boolean isResumed() {
        return isResumed;
    }

    /** Sets what happens after each slot that it delivers. */
    public void onDelivery(Runnable action) {
        onDelivery = action;
    }

    /** Sets what happens as soon as its machine has taken messages, as another thread could make it happen. */
    public void onTaken(Runnable action) {
        onTaken = action;
    }

    /** Makes its machine believe that a large message is always waiting, so that no small batch is held back. */
    public void evadePacing() {
        evadesPacing = true;
    }

    public void send(Bytes payload) {
        send(payload, Optional.empty());
    }

    /** Sends an outsider's ciphertext of the payload. */
    public void submit(Bytes payload, Ciphertext ciphertext) {
        send(payload, Optional.of(ciphertext));
    }

    private void send(Bytes payload, Optional<Ciphertext> ciphertext) {
        if (!hasVotedToClose && !isClosed) {
            node.world().trace(() -> node + " sends " + payload);
            if (isResumed) {
                log.onSent(node, payload);
            }
            unsent.add(payload, ciphertext);
            wake();
        }
    }

    public void close() {
        node.world().trace(() -> node + " votes to close");
        hasVotedToClose = true;
        log.onCloseVote(node);
        wake();
    }

    /** Stops or resumes reading. */
    public void setPaused(boolean paused) {
        node.world().trace(() -> node + (paused ? " stops reading" : " reads on"));
        isPaused = paused;
        readOn();
    }

    private void wake() {
        node.after(0, () -> instance.input(ChannelMachine::wake));
    }

    private void readOn() {
        if (!isPaused && !isReplaying && position < end) {
            isReplaying = true;
            node.after(0, () -> instance.input(machine -> machine.replay(position, this::replayed)));
        }
        wake();
    }

    private void read(List<OrderedBatch> batches) {
        for (OrderedBatch batch : batches) {
            if (node.isHonest()) {
                log.onDelivered(node, batch);
            }
            if (!isPaused && batch.position() <= position) {
                position = Math.max(position, batch.end());
            }
        }
        readOn();
    }

    private void replayed(long asked, long next, List<OrderedBatch> batches) {
        node.world().trace(() -> node + " reads back " + batches + " for position " + asked);
        Violation.unless(
                !node.isHonest() || next <= asked || settings.retentionBytes() < ChannelScenario.AMPLE_RETENTION_BYTES,
                "agreement: %s skips from position %s to %s, although all is still kept",
                node,
                asked,
                next);
        isReplaying = false;
        position = Math.max(position, next);
        read(batches);
    }

    private final class MachineSide implements Application {
        @Override
        public void resume(long nextSequence, boolean hadVotedToClose) {
            isResumed = true;
            if (hadVotedToClose) {
                hasVotedToClose = true;
                unsent.clear();
            }
            if (node.isHonest()) {
                log.onResumed(node, nextSequence);
                unsent.payloads().forEach(payload -> log.onSent(node, payload));
            }
        }

        @Override
        public List<Bytes> take(int maxBytes, int maxSingleBytes) {
            List<Bytes> taken = unsent.take(maxBytes, maxSingleBytes);
            if (!taken.isEmpty()) {
                onTaken.run();
            }
            return taken;
        }

        @Override
        public Optional<Ciphertext> takeCiphertext(int maxBytes) {
            return unsent.takeCiphertext(maxBytes);
        }

        @Override
        public void determined(List<OrderedBatch> batches) {
            node.world().trace(() -> node + " has placed " + batches);
            eavesdropper.ifPresent(listening -> listening.onDetermined(node, batches));
        }

        @Override
        public int nextSize() {
            if (evadesPacing) {
                return Limits.MAX_PAYLOAD_BYTES;
            }
            return unsent.nextSize();
        }

        @Override
        public boolean isFinished() {
            return hasVotedToClose && unsent.count() == 0;
        }

        @Override
        public void deliver(List<OrderedBatch> batches, long newEnd) {
            node.world().trace(() -> node + " delivers " + batches + " up to " + newEnd);
            Violation.unless(!node.isHonest() || !isClosed, "closing: %s delivers after the end", node);
            Violation.unless(
                    !node.isHonest() || newEnd >= end, "total order: %s goes back from %s to %s", node, end, newEnd);
            if (hasStarted && batches.isEmpty()) {
                log.onGap(node, newEnd);
            }
            hasStarted = true;
            log.onReached(node, newEnd);
            end = newEnd;
            read(batches);
            if (!batches.isEmpty()) {
                node.after(0, onDelivery);
            }
        }

        @Override
        public void pruned(long newOldest) {
            boolean isFirstWord = oldest == 0 && end == 0;
            Violation.unless(
                    isFirstWord || hasVotedToClose || position < oldest || position >= newOldest,
                    "retention: %s prunes up to %s, while its reader is at %s",
                    node,
                    newOldest,
                    position);
            position = isFirstWord ? Math.max(position, newOldest) : position;
            oldest = newOldest;
        }

        @Override
        public long pinnedPosition() {
            return hasVotedToClose ? Long.MAX_VALUE : position;
        }

        @Override
        public boolean isClearOf(long from, long to) {
            return pinnedPosition() < from || pinnedPosition() >= to;
        }

        @Override
        public void ordered(long count) {
            ordered = count;
            log.onReportedOrdered(node, count);
        }

        @Override
        public void laneLost() {
            Violation.unless(!node.isHonest(), "integrity: the lane of %s holds a batch that it did not make", node);
        }

        @Override
        public void muted() {
            Violation.unless(node.hasLostDisk(), "progress: %s is mute, although it has its journal", node);
        }

        @Override
        public void closed() {
            node.world().trace(() -> node + " sees the channel close");
            isClosed = true;
        }
    }
}
