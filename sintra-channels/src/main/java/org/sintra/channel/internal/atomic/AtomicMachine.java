package org.sintra.channel.internal.atomic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Checkpoint;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.More;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.atomic.ChannelMessage.Reached;
import org.sintra.channel.internal.atomic.ChannelMessage.Replay;
import org.sintra.channel.internal.atomic.ChannelMessage.Returning;
import org.sintra.channel.internal.atomic.ChannelMessage.Status;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelMachine;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.channel.internal.lane.Lane;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.channel.internal.lane.Replayed;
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
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.wire.MalformedException;

/**
 * Atomic broadcast: all honest parties deliver the same messages in the same order, which keeps each sender's own, and
 * every message of an honest party is among them unless the channel closes first.
 *
 * <ol>
 *   <li>Each party streams its messages to all, in its {@link OwnLane}.
 *   <li>{@link Slot} by slot, the parties agree on a {@link Cut} through the lanes, and deliver the batches up to it.
 *   <li>They tell each other their status. One that is behind catches up ({@link CatchUp}, {@link Responder}).
 *   <li>The channel closes after the slot that brings the votes to close to t+1.
 * </ol>
 *
 * <p>The journal holds the state, the unordered batches and this party's votes, and so a restart goes on in the same slot.
 */
public final class AtomicMachine implements Machine<ChannelMessage>, ChannelMachine {
    /** A slot's votes are still said for this many slots after it, for parties that are just behind. */
    private static final int LINGERING_SLOTS = 2;

    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final boolean hasFastPath;
    private final Reports reports;
    private final Lanes lanes;
    private final OwnLane ownLane;
    private final History history;
    private final Feed feed;
    private final Responder responder;
    private final CatchUp catchUp;
    private final Laggards laggards;
    private final Reporter reporter;

    /** What this party said before a restart in the slot that is yet to begin. */
    private List<MultiValuedMessage> recalledVotes = List.of();

    private ChannelState state;
    private boolean isStalled;

    /** Null while the reader or the disk is too far behind, and once the channel has closed. */
    private @Nullable Slot slot;

    private AtomicMachine(Host<ChannelMessage> host, ChannelSettings settings, Application application) {
        this.host = host;
        this.context = Context.of(host);
        this.hasFastPath = settings.fastPath();
        this.state = ChannelState.initial(context.verifier(), context.scope());
        this.reports = new Reports(context.quorums());
        this.lanes = new Lanes(host, state, reports);
        this.ownLane = new OwnLane(host, application);
        this.history = new History(host.archive(), settings.recentBytes());
        this.feed = new Feed(host, application, history);
        this.responder = new Responder(host, lanes, history, () -> state.slot());
        this.catchUp = new CatchUp(host, reports, lanes);
        this.laggards = new Laggards(host, reports);
        this.reporter = new Reporter(host, () -> new Status(state.slot(), history.oldestSlot(), lanes.held()));
    }

    public static Blueprint<ChannelMessage, AtomicMachine> blueprint(
            InstanceId id, ChannelSettings settings, Application application) {
        return new Blueprint<>(
                id,
                InstanceKind.ATOMIC_CHANNEL,
                ChannelMessage::read,
                host -> new AtomicMachine(host, settings, application),
                settings.retentionBytes(),
                outcome -> {
                    throw new MalformedException("a channel has no outcome");
                });
    }

    @Override
    public void start(List<ChannelMessage> said) {
        for (Reached reached : Iterables.filter(said, Reached.class)) {
            state = reached.state();
            history.startAt(reached.firstSlot());
        }
        List<Batch> batches = Streams.stream(Iterables.filter(said, Streamed.class))
                .map(Streamed::batch)
                .sorted(Comparator.comparingLong(batch -> batch.tip().number()))
                .toList();
        recalledVotes = Streams.stream(Iterables.filter(said, InSlot.class))
                .filter(part -> part.slot() == state.slot())
                .map(InSlot::message)
                .toList();
        lanes.recall(state, batches);
        host.archive().whenPruned(() -> {
            feed.onPruned();
            reporter.report();
        });
        feed.onPruned();
        feed.deliver(state, List.of(), ownLane.moveTo(state, batches), this::wake);
        reporter.report();
    }

    @Override
    public void wake() {
        if (isClosed()) {
            return;
        }
        ownLane.stream();
        if (slot == null && !feed.isDiskBehind()) {
            boolean wasStalled = isStalled;
            isStalled = feed.isReaderBehind();
            if (!isStalled) {
                beginSlot();
            } else if (!wasStalled) {
                context.note(Event.STALL);
            }
        }
    }

    @Override
    public void replay(long position, Replayed then) {
        feed.replay(position, then);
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

    /** The bytes that it holds in memory of decided slots. */
    public long retainedBytes() {
        return history.bytesInMemory();
    }

    @Override
    public boolean isCatchingUp() {
        return reports.isHonestPeerPast(state.slot() + LINGERING_SLOTS);
    }

    @Override
    public boolean isNeededBy(int peer) {
        boolean isBehind = state.slot() > 0 && !reports.isPast(peer, state.slot() - 1);
        return isBehind || (ownLane.hasUnordered() && !isClosed());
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
        } else if (message instanceof More more) {
            catchUp.onAnnounced(from, more.slot());
            return inSlot(Math.max(more.slot(), state.slot()), from, current -> catchUp.onReplyEnd(from));
        } else if (message instanceof Returning returning) {
            return inSlot(state.slot(), from, current -> current.onComeback(from, returning.comeback()));
        } else if (message instanceof Checkpoint checkpoint) {
            return onCheckpoint(from, checkpoint);
        } else if (message instanceof Fetch fetch) {
            return responder.onFetch(from, fetch);
        } else if (message instanceof Status status) {
            onStatus(from, status);
        } else if (message instanceof Pull pull) {
            responder.onPull(from, pull);
        } else {
            return context.fault(from, "sent a record that belongs in its journal");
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
        reporter.reportLater();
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
        lanes.addStreamed(batch);
        slot.onStreamed(from);
        reporter.reportLater();
        return Receipt.DONE;
    }

    private void onStatus(int from, Status status) {
        if (from == context.self()) {
            return;
        }
        boolean wasPruned = reports.isPruned(state.slot());
        reports.put(from, status);
        responder.onPeerReached(from, status.slot());
        laggards.onStatus();
        catchUp.onStatus();
        if (slot != null) {
            slot.onStatus();
        }
        if (!wasPruned && reports.isPruned(state.slot())) {
            catchUp.startOver();
            context.advanced();
        }
    }

    private Receipt onCheckpoint(int from, Checkpoint checkpoint) {
        if (checkpoint.slot() <= state.slot() || isClosed()) {
            return catchUp.onReplyEnd(from);
        }
        if (slot == null || slot.hasBlamed(from) || !reports.isPruned(state.slot())) {
            return Receipt.EARLY;
        }
        if (!checkpoint.isGenuine(context.verifier(), context.scope())) {
            return slot.blame(from, "sent a checkpoint that was never decided");
        }
        context.note(Event.JUMP);
        catchUp.startOver();
        history.startAt(checkpoint.slot());
        moveTo(checkpoint.state(), List.of());
        return beginSlot().onReplay(from, checkpoint.decision());
    }

    private void onSlotComplete(Decision decision, Cut cut, List<List<Batch>> batchesByLane) {
        context.note(decision.isLeaders() ? Event.FAST_SLOT : Event.SLOW_SLOT);
        cut.comebacks().forEach(comeback -> context.note(Event.COMEBACK));
        List<OrderedBatch> ordered = state.order(batchesByLane);
        Rota rota = hasFastPath
                ? state.rota().next(state.slot() + 1, decision.isLeaders(), context.quorums())
                : state.rota();
        History.Entry entry = new History.Entry(state, decision.proof(), batchesByLane);
        history.add(entry);
        laggards.onDelivered(entry);
        moveTo(state.after(ordered, cut.comebacks(), rota), ordered);
        responder.onDelivered();
        wake();
    }

    private void moveTo(ChannelState next, List<OrderedBatch> ordered) {
        requireNonNull(slot).stop();
        slot = null;
        catchUp.leave();
        lanes.advanceTo(next);
        // Own batches of the slot just ended stay: a peer that has not been sent them yet would have to fetch them.
        long orderedEarlier = state.tips().get(context.self()).number();
        state = next;
        host.withdraw((to, said) -> isClosed() ? said.isBinding() : isObsolete(to, said, orderedEarlier));
        context.keep(new Reached(next, history.firstSlot()));
        feed.deliver(next, ordered, ownLane.moveTo(next, List.of()), this::wake);
        if (isClosed()) {
            history.shrinkTo(0);
        }
        reporter.report();
        context.advanced();
    }

    private boolean isObsolete(int recipient, ChannelMessage said, long ownOrderedEarlier) {
        if (said instanceof Streamed streamed) {
            Batch batch = streamed.batch();
            return recipient == Host.NOBODY
                    ? !lanes.get(batch.lane()).isOnChain(batch.tip())
                    : batch.tip().number() <= ownOrderedEarlier;
        }
        return said instanceof Reached
                || said instanceof Fetch
                || (said instanceof InSlot part && part.slot() + LINGERING_SLOTS < state.slot());
    }

    private Slot beginSlot() {
        OptionalInt leader = hasFastPath ? OptionalInt.of(state.rota().leader()) : OptionalInt.empty();
        Slot begun = new Slot(host, state, leader, lanes, reports, catchUp::waitsForReply, this::onSlotComplete);
        slot = begun;
        catchUp.enter(state.slot());
        context.advanced();
        List<MultiValuedMessage> said = recalledVotes;
        recalledVotes = List.of();
        begun.start(said);
        return begun;
    }

    private boolean isClosed() {
        return state.isClosed(context.quorums());
    }
}
