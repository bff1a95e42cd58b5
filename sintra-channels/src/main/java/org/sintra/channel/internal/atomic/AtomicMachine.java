package org.sintra.channel.internal.atomic;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Checkpoint;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.FetchShares;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.More;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.atomic.ChannelMessage.Relayed;
import org.sintra.channel.internal.atomic.ChannelMessage.Released;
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
import org.sintra.channel.internal.lane.Replayed;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Gauge;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Phase;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.multivalued.Decision;
import org.sintra.internal.multivalued.MultiValuedMessage;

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
 * <p>On a secure channel the batches are encrypted, and a decided slot waits in the {@link Backlog} until t+1 parties have
 * released their shares of it.
 *
 * <p>The journal holds the state, the unordered batches and this party's votes, and so a restart goes on in the same slot.
 */
public final class AtomicMachine implements Machine<ChannelMessage>, ChannelMachine {

    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final boolean hasFastPath;
    private final Reports reports;
    private final Lanes lanes;
    private final OwnLane ownLane;
    private final History history;
    private final Feed feed;
    private final Repeats repeats;
    private final Backlog backlog;
    private final Upkeep upkeep;
    private final Responder responder;
    private final CatchUp catchUp;
    private final Laggards laggards;
    private final Reporter reporter;
    private final Application application;
    private final AtomicSuccession succession;

    /** What this party said before a restart in the slot that is yet to begin. */
    private List<MultiValuedMessage> recalledVotes = List.of();

    private ChannelState state;
    private boolean isStalled;
    private long fastSlots;
    private long slowSlots;

    /** Null while the reader, the disk or decryption is too far behind, and once the channel has closed. */
    private @Nullable Slot slot;

    private AtomicMachine(
            Host<ChannelMessage> host,
            ChannelSettings settings,
            Optional<Secrecy> secrecy,
            Application application,
            AtomicSuccession succession) {
        this.host = host;
        this.application = application;
        this.succession = succession;
        this.context = Context.of(host);
        this.hasFastPath = settings.fastPath();
        this.state = ChannelState.initial(context.verifier(), context.scope());
        this.reports = new Reports(context.quorums());
        this.lanes = new Lanes(host, state, reports);
        this.ownLane = new OwnLane(host, application, secrecy.map(Secrecy::encryptor));
        this.history = new History(host.archive(), settings.recentBytes());
        this.feed = new Feed(host, application, history);
        this.repeats = new Repeats(host, succession.rememberedCiphertexts());
        this.backlog = new Backlog(host, reports, history, feed, this::record, this::onBacklogShorter);
        this.upkeep = new Upkeep(host, lanes, history, backlog);
        this.responder = new Responder(host, lanes, history, repeats, () -> state.slot());
        this.catchUp = new CatchUp(host, reports, lanes);
        this.laggards = new Laggards(host, reports);
        this.reporter = new Reporter(
                host,
                () -> new Status(state.slot(), backlog.delivered(state).slot(), history.oldestSlot(), lanes.held()));
    }

    public static Blueprint<ChannelMessage, AtomicMachine> blueprint(
            InstanceId id, ChannelSettings settings, Application application) {
        return blueprint(id, settings, Optional.empty(), application);
    }

    public static Blueprint<ChannelMessage, AtomicMachine> blueprint(
            InstanceId id, ChannelSettings settings, Optional<Secrecy> secrecy, Application application) {
        ChannelId channel =
                new ChannelId(id, secrecy.isPresent() ? InstanceKind.SECURE_CHANNEL : InstanceKind.ATOMIC_CHANNEL);
        AtomicSuccession succession = new AtomicSuccession(
                channel, secrecy.map(Secrecy::rememberedCiphertexts).orElse(0));
        return Blueprint.ofChannel(
                channel,
                (in, parties) -> ChannelMessage.read(in, parties, secrecy.isPresent()),
                host -> new AtomicMachine(host, settings, secrecy, application, succession),
                settings.retentionBytes(),
                succession);
    }

    @Override
    public void start(List<ChannelMessage> said) {
        application.starting();
        Recalled recalled = Recalled.from(said, state);
        state = recalled.reached().state();
        recalledVotes = recalled.votes();
        history.startAt(recalled.reached().firstSlot());
        lanes.recall(state, recalled.batches());
        repeats.recall(state.outsiders(), recalled.pages());
        if (!hasLeft()) {
            recalled.unopened().forEach(backlog::open);
        }
        host.archive().whenPruned(() -> {
            feed.onPruned();
            reporter.report();
        });
        feed.onPruned();
        feed.deliver(
                List.of(),
                recalled.unopened().stream()
                        .findFirst()
                        .map(PastSlot::before)
                        .orElse(state)
                        .position());
        ownLane.moveTo(state, recalled.batches());
        feed.onDecided(this::wake);
        closeIfDue();
        reporter.report();
    }

    @Override
    public void wake() {
        if (isOver()) {
            return;
        }
        if (isStalled) {
            ownLane.stopPacing();
        }
        ownLane.stream();
        if (slot == null && !feed.isDiskBehind() && !backlog.isFull()) {
            boolean wasStalled = isStalled;
            isStalled = feed.isReaderBehind() && host.phase().equals(Phase.RUNNING);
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

    @Override
    public void suspend() {
        ownLane.suspend();
    }

    @Override
    public boolean drain() {
        return isOver() || (application.drain() && !ownLane.hasUnordered());
    }

    @Override
    public Optional<Gauge> gauge() {
        return Optional.of(new Gauge(
                state.position(),
                lanes.bytes(),
                fastSlots,
                slowSlots,
                IntStream.range(0, context.parties())
                        .mapToObj(peer -> reports.lag(peer, state.slot()))
                        .toList()));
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

    /** The bytes that it holds in memory of delivered slots. */
    public long retainedBytes() {
        return history.archivedBytesInMemory();
    }

    /** The bytes of the slots that wait for decryption. */
    public long unopenedBytes() {
        return backlog.bytes();
    }

    @Override
    public boolean isCatchingUp(int peer) {
        return reports.isHonestPeerPast(state.slot() + Upkeep.LINGERING_SLOTS);
    }

    @Override
    public boolean isNeededBy(int peer) {
        boolean isBehind = state.slot() > 0 && !reports.hasOpened(peer, state.slot() - 1);
        return isBehind || (ownLane.hasUnordered() && !isOver());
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
        } else if (message instanceof Released released) {
            return onShare(from, released.slot(), released.share());
        } else if (message instanceof Relayed relayed) {
            return onShare(from, relayed.slot(), relayed.share());
        } else if (message instanceof FetchShares fetch) {
            if (fetch.slot() >= state.slot() || backlog.isReleasing(fetch.slot())) {
                return Receipt.EARLY;
            }
            responder.onFetchShares(from, fetch);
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
        if (number < state.slot() || isOver()) {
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
        boolean isSignedAnew = lane.isOnChain(batch.tip())
                && lane.find(batch.tip()).orElseThrow().epoch() < batch.epoch();
        if ((batch.tip().number() <= lane.held().number() && !isSignedAnew) || isOver()) {
            return Receipt.DONE;
        }
        if (!(isSignedAnew || lane.canAppend(batch)) || slot == null || slot.hasBlamed(from)) {
            return Receipt.EARLY;
        }
        if (from != context.self()
                && (batch.epoch() < state.epoch() || !batch.isSignedByOwner(context.verifier(), context.scope()))) {
            return slot.blame(from, "streamed a batch with a bad signature");
        }
        if (isSignedAnew) {
            lanes.replace(batch);
        } else {
            lanes.addStreamed(batch);
        }
        slot.onStreamed(from);
        reporter.reportLater();
        return Receipt.DONE;
    }

    private Receipt onShare(int from, long number, Unsealing.Share share) {
        return number < state.slot() || isOver() ? backlog.onShare(from, number, share) : Receipt.EARLY;
    }

    private void onStatus(int from, Status status) {
        if (from == context.self()) {
            return;
        }
        boolean wasPruned = reports.isPruned(state.slot());
        boolean isNews = reports.put(from, status);
        responder.onStatus(from, status);
        backlog.onStatus();
        laggards.onStatus();
        catchUp.onStatus();
        if (slot != null) {
            slot.onStatus();
        }
        if (!wasPruned && reports.isPruned(state.slot())) {
            catchUp.startOver();
        }
        // A checkpoint may be waiting. If it was dropped, asking for it again brings the same status too.
        if (isNews && reports.isPruned(state.slot())) {
            context.advanced();
        }
    }

    private Receipt onCheckpoint(int from, Checkpoint checkpoint) {
        if (checkpoint.slot() <= state.slot() || isOver()) {
            return catchUp.onReplyEnd(from);
        }
        // A party that jumps releases no shares for the slots that it skips.
        if (slot == null
                || slot.hasBlamed(from)
                || !reports.isPruned(state.slot())
                || !reports.isOpenedUpTo(checkpoint.slot())) {
            return Receipt.EARLY;
        }
        if (!checkpoint.isGenuine(context.verifier(), context.scope())
                || !repeats.isWindow(checkpoint.window(), checkpoint.state().outsiders())) {
            return slot.blame(from, "sent a checkpoint that was never decided");
        }
        context.note(Event.JUMP);
        catchUp.startOver();
        backlog.clear();
        history.startAt(checkpoint.slot());
        repeats.jumpTo(checkpoint.window());
        moveTo(checkpoint.state());
        feed.deliver(List.of(), state.position());
        return beginSlot().onReplay(from, checkpoint.decision());
    }

    private void onSlotComplete(Decision decision, Cut cut, List<List<Batch>> batchesByLane) {
        context.note(decision.isLeaders() ? Event.FAST_SLOT : Event.SLOW_SLOT);
        fastSlots += decision.isLeaders() ? 1 : 0;
        slowSlots += decision.isLeaders() ? 0 : 1;
        cut.comebacks().forEach(comeback -> context.note(Event.COMEBACK));

        Rota rota = hasFastPath
                ? state.rota().next(state.slot() + 1, decision.isLeaders(), context.quorums())
                : state.rota();
        Set<Tip> repeated = repeats.admit(state.inOrder(batchesByLane));
        PastSlot past = new PastSlot(state, decision.proof(), batchesByLane, repeated, Unsealing.NONE);
        backlog.add(past);
        laggards.onDecided(past);
        moveTo(state.after(past, cut, rota, repeats.trail()));
        responder.onDecided();
        wake();
    }

    private void moveTo(ChannelState next) {
        requireNonNull(slot).stop();
        slot = null;
        catchUp.leave();
        lanes.advanceTo(next);
        upkeep.onSlotEnded(state, next);
        state = next;
        ownLane.moveTo(next, List.of());
        feed.onDecided(this::wake);
        closeIfDue();
        reporter.report();
        context.advanced();
    }

    private void onBacklogShorter() {
        record();
        closeIfDue();
        reporter.reportLater();
        wake();
    }

    private void record() {
        upkeep.record(state);
    }

    private void closeIfDue() {
        if (!isOver() || !backlog.isEmpty()) {
            return;
        }
        boolean isClosed = state.isClosed(context.quorums());
        if (host.phase() instanceof Phase.WindingDown phase) {
            Ending ending = succession.endingOf(
                    state, context.verifier().names(), isClosed, isClosed ? List.of() : repeats.latest());
            boolean beganClosed = isClosed && state.tips().stream().allMatch(tip -> tip.number() == 0);
            host.whenDurable(() -> phase.listener().accept(beganClosed ? Optional.empty() : Optional.of(ending)));
        }
        if (isClosed || hasLeft()) {
            history.shrinkTo(0);
            feed.close();
        }
    }

    private Slot beginSlot() {
        OptionalInt leader = hasFastPath ? OptionalInt.of(state.rota().leader()) : OptionalInt.empty();
        Slot begun = new Slot(
                host, state, leader, lanes, reports, catchUp::waitsForReply, ownLane::onStep, this::onSlotComplete);
        slot = begun;
        catchUp.enter(state.slot());
        context.advanced();
        List<MultiValuedMessage> said = recalledVotes;
        recalledVotes = List.of();
        begun.start(said);
        return begun;
    }

    /** Whether this machine has no more slots to run. */
    private boolean isOver() {
        return state.isClosed(context.quorums()) || state.isLast() || hasLeft();
    }

    private boolean hasLeft() {
        return host.phase().equals(Phase.LEFT);
    }
}
