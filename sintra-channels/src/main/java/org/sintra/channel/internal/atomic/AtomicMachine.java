package org.sintra.channel.internal.atomic;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Checkpoint;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.More;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.atomic.ChannelMessage.Replay;
import org.sintra.channel.internal.atomic.ChannelMessage.Status;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Lane;
import org.sintra.channel.internal.lane.LaneWriter;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.multivalued.Decision;
import org.sintra.internal.wire.Hash;

/**
 * Atomic broadcast: all honest parties deliver the same messages in the same order, which keeps each sender's own, and
 * every message of an honest party is among them unless the channel closes first.
 *
 * <ol>
 *   <li>Each party streams its messages to all, in its own {@link Lane}.
 *   <li>{@link Slot} by slot, the parties agree on a {@link Cut} through the lanes, and deliver the batches up to it.
 *   <li>They tell each other their status. One that is behind catches up ({@link CatchUp}, {@link Responder}).
 *   <li>The channel closes after the slot that brings the votes to close to t+1.
 * </ol>
 */
public final class AtomicMachine implements Machine<ChannelMessage> {
    /** A slot's votes are still said for this many slots after it, for parties that are just behind. */
    private static final int LINGERING_SLOTS = 2;

    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final ChannelSettings settings;
    private final Application application;
    private final Reports reports;
    private final Lanes lanes;
    private final LaneWriter writer;
    private final History history;
    private final Responder responder;
    private final CatchUp catchUp;

    private ChannelState state;
    private Status lastStatus;
    private boolean isStatusDue;

    /** Null while the reader is too far behind, and once the channel has closed. */
    private @Nullable Slot slot;

    private AtomicMachine(Host<ChannelMessage> host, ChannelSettings settings, Application application) {
        this.host = host;
        this.context = Context.of(host);
        this.settings = settings;
        this.application = application;
        this.state = ChannelState.initial(context.verifier(), context.scope());
        this.lastStatus = new Status(0, 0, state.tips());
        this.reports = new Reports(context.quorums());
        this.lanes = new Lanes(state, reports);
        this.writer = new LaneWriter(context.keyring(), context.scope(), application);
        this.history = new History(settings.retentionBytes());
        this.responder = new Responder(host, lanes, history);
        this.catchUp = new CatchUp(host, reports, lanes);
        wake();
    }

    public static Blueprint<ChannelMessage, AtomicMachine> blueprint(
            InstanceId id, ChannelSettings settings, Application application) {
        return new Blueprint<>(
                id,
                InstanceKind.ATOMIC_CHANNEL,
                ChannelMessage::read,
                host -> new AtomicMachine(host, settings, application));
    }

    /** Tells the machine that the application has something to send, or has room again. */
    public void wake() {
        if (isClosed()) {
            return;
        }
        for (Optional<Batch> batch = writer.nextBatch(); batch.isPresent(); batch = writer.nextBatch()) {
            context.sendAll(new Streamed(batch.get()));
        }
        if (slot == null && application.hasRoom()) {
            beginSlot();
        }
    }

    public ChannelState state() {
        return state;
    }

    /** How far it holds each lane. */
    public List<Tip> held() {
        return lanes.held();
    }

    /** The bytes that it holds of unordered batches. */
    public long unorderedBytes() {
        return lanes.bytes();
    }

    /** The bytes that it holds of decided slots. */
    public long retainedBytes() {
        return history.weight();
    }

    @Override
    public boolean isNeededBy(int peer) {
        boolean isBehind = state.slot() > 0 && !reports.isPast(peer, state.slot() - 1);
        return isBehind || (writer.hasUnordered() && !isClosed());
    }

    @Override
    public Receipt receive(int from, ChannelMessage message) {
        if (message instanceof Streamed streamed) {
            return onStreamed(from, streamed.batch());
        } else if (message instanceof InSlot part) {
            return inSlot(part.slot(), from, current -> current.onMessage(from, part.message()));
        } else if (message instanceof Supply supply) {
            return inSlot(supply.slot(), from, current -> current.onSupply(from, supply));
        } else if (message instanceof Replay replay) {
            return inSlot(replay.slot(), from, current -> current.onReplay(from, replay.decision()));
        } else if (message instanceof Checkpoint checkpoint) {
            return onCheckpoint(from, checkpoint);
        } else if (message instanceof Status status) {
            onStatus(from, status);
        } else if (message instanceof Fetch fetch) {
            responder.onFetch(from, fetch);
        } else if (message instanceof Pull pull) {
            responder.onPull(from, pull);
        } else {
            catchUp.onMore(from, (More) message);
        }
        return Receipt.DONE;
    }

    private Receipt inSlot(long number, int from, Function<Slot, Receipt> handler) {
        if (number < state.slot() || isClosed()) {
            return Receipt.DONE;
        }
        if (number > state.slot() || slot == null) {
            return Receipt.EARLY;
        }
        if (slot.hasBlamed(from)) {
            return Receipt.DONE;
        }
        Receipt receipt = handler.apply(slot);
        reportLater();
        return receipt;
    }

    private Receipt onStreamed(int from, Batch batch) {
        if (batch.lane() != from) {
            return context.fault(from, "streamed a batch of another party's lane");
        }
        Lane lane = lanes.get(from);
        // A different batch under a number that is taken is a fork. It is fetched if a proposal needs it.
        if (batch.tip().number() <= lane.held().number() || isClosed()) {
            return Receipt.DONE;
        }
        if (!lane.canAppend(batch) || slot == null || slot.hasBlamed(from)) {
            return Receipt.EARLY;
        }
        if (from != context.self() && !batch.isSignedByOwner(context.verifier(), context.scope())) {
            return slot.blame(from, "streamed a batch with a bad signature");
        }
        lane.append(batch);
        slot.onStreamed(from);
        context.advanced();
        reportLater();
        return Receipt.DONE;
    }

    private void onStatus(int from, Status status) {
        if (from == context.self()) {
            return;
        }
        boolean wasPruned = reports.isPruned(state.slot());
        reports.put(from, status);
        responder.onPeerReached(from, status.slot());
        catchUp.onStatus();
        if (slot != null) {
            slot.onStatus();
        }
        if (!wasPruned && reports.isPruned(state.slot())) {
            catchUp.startOver();
            context.advanced();
        }
        retireIfUnneeded();
    }

    private void retireIfUnneeded() {
        if (isClosed()
                && IntStream.range(0, context.parties())
                        .noneMatch(peer -> peer != context.self() && isNeededBy(peer))) {
            host.retire(said -> said instanceof Status);
        }
    }

    private Receipt onCheckpoint(int from, Checkpoint checkpoint) {
        if (checkpoint.slot() <= state.slot() || isClosed()) {
            return Receipt.DONE;
        }
        if (slot == null || slot.hasBlamed(from) || !reports.isPruned(state.slot())) {
            return Receipt.EARLY;
        }
        Hash claimed = checkpoint.state().hash(context.verifier(), context.scope());
        boolean isGenuine = checkpoint
                .decision()
                .check(context.verifier(), InSlot.scope(context.scope(), checkpoint.slot()))
                .flatMap(decision -> Cut.decode(decision.value(), context.parties()))
                .filter(cut -> cut.state().equals(claimed))
                .isPresent();
        if (!isGenuine) {
            return slot.blame(from, "sent a checkpoint that was never decided");
        }
        context.note(Event.JUMP);
        history.restartAt(checkpoint.slot());
        moveTo(checkpoint.state());
        return beginSlot().onReplay(from, checkpoint.decision());
    }

    private void onSlotComplete(Decision decision, List<List<Batch>> batchesByLane) {
        context.note(decision.isLeaders() ? Event.FAST_SLOT : Event.SLOW_SLOT);
        List<OrderedBatch> ordered = state.order(batchesByLane);
        Rota rota = settings.fastPath()
                ? state.rota().next(state.slot() + 1, decision.isLeaders(), context.quorums())
                : state.rota();
        history.add(new History.Entry(state, decision.proof(), batchesByLane));
        responder.onDelivered();
        application.deliver(ordered);
        moveTo(state.after(ordered, rota));
        if (isClosed()) {
            application.closed();
            retireIfUnneeded();
            return;
        }
        wake();
        if (slot == null) {
            context.note(Event.STALL);
        }
    }

    private void moveTo(ChannelState next) {
        requireNonNull(slot).stop();
        slot = null;
        catchUp.enter(OptionalLong.empty());
        // Batches ordered in the slot just ended stay: a peer that has not been sent them yet would have to fetch them.
        long orderedEarlier = state.tips().get(context.self()).number();
        host.withdraw((to, said) -> said instanceof Fetch
                || (said instanceof Streamed streamed && streamed.batch().tip().number() <= orderedEarlier)
                || (said instanceof InSlot part && part.slot() + LINGERING_SLOTS < next.slot()));
        state = next;
        lanes.advanceTo(next, () -> context.note(Event.FORK_DROPPED));
        if (writer.onDecided(next.tips().get(context.self()))) {
            application.ordered(next.counts().get(context.self()));
        } else {
            application.laneLost();
        }
        report();
        context.advanced();
    }

    private Slot beginSlot() {
        OptionalInt leader = settings.fastPath() ? OptionalInt.of(state.rota().leader()) : OptionalInt.empty();
        Slot begun = new Slot(host, state, leader, lanes, reports, this::onSlotComplete);
        slot = begun;
        catchUp.enter(OptionalLong.of(state.slot()));
        context.advanced();
        begun.onStatus();
        return begun;
    }

    private void reportLater() {
        if (!isStatusDue && !lanes.held().equals(lastStatus.tips())) {
            isStatusDue = true;
            context.after(Patience.beforeReporting(context), () -> {
                isStatusDue = false;
                report();
            });
        }
    }

    private void report() {
        Status status = new Status(state.slot(), history.oldestSlot(), lanes.held());
        if (!status.equals(lastStatus)) {
            lastStatus = status;
            host.withdraw((to, said) -> said instanceof Status);
            context.sendAll(status);
        }
    }

    private boolean isClosed() {
        return state.isClosed(context.quorums());
    }
}
