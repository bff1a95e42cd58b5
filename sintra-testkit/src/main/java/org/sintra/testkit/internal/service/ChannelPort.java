package org.sintra.testkit.internal.service;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.Secrecy;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.CiphertextFormat;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.runtime.Instance;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.internal.scenario.Unsent;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;

/** A replica's end of its channel. It reads, seeks, sends and pins the log as the real channel and its tap do. */
final class ChannelPort implements Application {
    /** So few that the channel is congested at times. */
    private static final int MAX_UNSENT = 4;

    private final int maxUnsent;
    private final SimulatedNode node;
    private final Runnable onChange;
    private final Instance<?, AtomicMachine> instance;
    private final Unsent unsent = new Unsent();
    private final Deque<OrderedBatch> ahead = new ArrayDeque<>();
    private long position;
    private long end;
    private long oldest;
    private long gapEnd;
    private long kept = Long.MAX_VALUE;
    private long wanted;
    private long nextSequence;
    private long ordered;
    private boolean maySend;
    private boolean isReplaying;
    private boolean isAwaited;

    ChannelPort(Stage stage, SimulatedNode node, long position, Runnable onChange) {
        this.maxUnsent = stage.isCalm() ? Integer.MAX_VALUE : MAX_UNSENT;
        this.node = node;
        this.position = position;
        this.onChange = onChange;
        Optional<Secrecy> secrecy = stage.settings().isSecure()
                ? Optional.of(
                        new Secrecy(stage.world().ledger().ciphers().encryptor(), ChannelLimits.REMEMBERED_CIPHERTEXTS))
                : Optional.empty();
        this.instance = node.open(AtomicMachine.blueprint(stage.realm().id(), stage.channel(), secrecy, this));
    }

    long position() {
        return position;
    }

    /** How many of its messages are ordered, or 0 while the reader has yet to see some. */
    long orderedAndRead() {
        return position < end ? 0 : ordered;
    }

    boolean hasRoom() {
        return maySend && unsent.count() < maxUnsent;
    }

    OptionalLong submit(Bytes message, boolean isCiphertext) {
        if (!hasRoom()) {
            return OptionalLong.empty();
        }
        try {
            unsent.add(
                    message, isCiphertext ? Optional.of(CiphertextFormat.decode(message.unwrap())) : Optional.empty());
        } catch (MalformedException e) {
            throw new IllegalArgumentException(e);
        }
        wakeMachine();
        return OptionalLong.of(nextSequence++);
    }

    /** Where the gap ends, if the reader is in one. */
    OptionalLong gap() {
        long next = Math.max(oldest, gapEnd);
        return position < end && ahead.isEmpty() && position < next ? OptionalLong.of(next) : OptionalLong.empty();
    }

    Optional<Delivered> poll() {
        OrderedBatch batch = ahead.peekFirst();
        if (batch == null) {
            if (position < end && !isReplaying) {
                isReplaying = true;
                long from = position;
                node.after(0, () -> instance.input(machine -> machine.replay(from, this::replayed)));
            }
            return Optional.empty();
        }
        int offset = (int) (position - batch.position());
        Delivered next = new Delivered(
                0,
                position++,
                batch.batch().lane(),
                batch.sequence() + offset,
                batch.batch().isOutsiders(),
                requireNonNull(Iterators.get(batch.messages().orElseThrow().iterator(), offset)));
        dropPassed();
        return Optional.of(next);
    }

    long seek(long target) {
        boolean isAhead = !ahead.isEmpty()
                && ahead.getFirst().position() <= target
                && target < ahead.getLast().end();
        if (!isAhead && target < oldest) {
            return oldest;
        }
        if (!isAhead) {
            ahead.clear();
        }
        position = target;
        gapEnd = 0;
        dropPassed();
        return target;
    }

    void keepFrom(long from) {
        kept = from;
    }

    OptionalLong overdueUpTo() {
        return keptPosition() < wanted ? OptionalLong.of(wanted) : OptionalLong.empty();
    }

    @Override
    public void resume(long sequence, boolean hasVotedToClose) {
        nextSequence = sequence;
        maySend = true;
        onChange.run();
    }

    @Override
    public List<Bytes> take(int maxBytes, int maxSingleBytes) {
        List<Bytes> taken = unsent.take(maxBytes, maxSingleBytes);
        if (!taken.isEmpty()) {
            onChange.run();
        }
        return taken;
    }

    @Override
    public Optional<Ciphertext> takeCiphertext(int maxBytes) {
        Optional<Ciphertext> next = unsent.takeCiphertext(maxBytes);
        next.ifPresent(taken -> onChange.run());
        return next;
    }

    @Override
    public int nextSize() {
        return unsent.nextSize();
    }

    @Override
    public boolean isFinished() {
        return false;
    }

    @Override
    public void determined(List<OrderedBatch> batches) {}

    @Override
    public void deliver(List<OrderedBatch> batches, long newEnd) {
        end = newEnd;
        add(batches);
    }

    @Override
    public void pruned(long newOldest) {
        oldest = newOldest;
        onChange.run();
    }

    @Override
    public long pinnedPosition() {
        return Math.min(position, keptPosition());
    }

    @Override
    public boolean isClearOf(long from, long to) {
        OptionalLong before = overdueUpTo();
        wanted = to;
        if (!overdueUpTo().equals(before)) {
            onChange.run();
        }
        isAwaited = from <= position && position < to;
        return !isAwaited;
    }

    @Override
    public void ordered(long count) {
        ordered = count;
        onChange.run();
    }

    @Override
    public void laneLost() {
        Violation.unless(!node.isHonest(), "integrity: the lane of %s holds a batch that it did not make", node);
        maySend = false;
    }

    @Override
    public void muted() {
        Violation.unless(node.hasLostDisk(), "progress: %s is mute, although it has its journal", node);
        maySend = false;
    }

    @Override
    public void closed() {
        Violation.unless(!node.isHonest(), "closing: no honest party voted for it");
    }

    private void replayed(long asked, long next, List<OrderedBatch> batches) {
        isReplaying = false;
        gapEnd = asked == position ? next : gapEnd;
        add(asked == position ? batches : List.of());
    }

    private void add(List<OrderedBatch> batches) {
        for (OrderedBatch batch : batches) {
            long next = ahead.isEmpty() ? position : ahead.getLast().end();
            if (batch.position() <= next && next < batch.end()) {
                ahead.add(batch);
                dropPassed();
            }
        }
        onChange.run();
    }

    private void dropPassed() {
        while (!ahead.isEmpty()
                && (ahead.getFirst().end() <= position
                        || ahead.getFirst().messages().isEmpty())) {
            position = Math.max(position, ahead.removeFirst().end());
        }
        if (isAwaited) {
            isAwaited = false;
            wakeMachine();
        }
    }

    private long keptPosition() {
        return kept < oldest ? Long.MAX_VALUE : kept;
    }

    private void wakeMachine() {
        node.after(0, () -> instance.input(AtomicMachine::wake));
    }
}
