package org.sintra.channel.internal.atomic;

import static com.google.common.base.Preconditions.checkState;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.sintra.channel.internal.atomic.ChannelMessage.Errand;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Lane;
import org.sintra.channel.internal.lane.Route;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Phase;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.multivalued.Decision;
import org.sintra.internal.multivalued.MultiValuedMachine;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.MultiValuedMessage.Decided;
import org.sintra.internal.multivalued.Order;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/**
 * One slot: a multi-valued agreement on the next cut, and the fetching of its data.
 *
 * <ol>
 *   <li>The leader proposes as soon as it holds unordered data. Everyone else does so a hedge delay later.
 *   <li>A party echoes a cut only once it holds all its data, so t+1 honest parties hold the data of a decided cut.
 *   <li>The slot is over when it is decided and this party holds that data.
 * </ol>
 */
final class Slot {
    /** Takes the slot's outcome. */
    @FunctionalInterface
    interface Listener {
        void onComplete(Decision decision, Cut cut, List<List<Batch>> batchesByLane);
    }

    private final Context<ChannelMessage> context;
    private final ChannelState state;
    private final Hash stateHash;
    private final boolean isWindingDown;
    private final OptionalInt leader;
    private final Lanes lanes;
    private final Reports reports;
    private final Listener listener;
    private final Fetcher fetcher;
    private final MultiValuedMachine agreement;

    /** The lanes whose reported tip this party is searching for, or has found to be of no use. */
    private final Set<Integer> followedLanes = new HashSet<>();

    private boolean isHedging;
    private boolean isDecided;

    Slot(
            Host<ChannelMessage> host,
            ChannelState state,
            OptionalInt leader,
            Lanes lanes,
            Reports reports,
            IntSupplier waitsForReply,
            Runnable beforeSpeaking,
            Listener listener) {
        this.context = Context.of(host);
        this.state = state;
        this.stateHash = state.hash(context.verifier(), context.scope());
        this.isWindingDown = host.phase() instanceof Phase.WindingDown;
        this.leader = leader;
        this.lanes = lanes;
        this.reports = reports;
        this.listener = listener;
        this.fetcher = new Fetcher(host, context, state.slot(), lanes, waitsForReply);
        this.agreement = new MultiValuedMachine(
                context.child(InSlot.scope(context.scope(), state.slot()), message -> {
                    beforeSpeaking.run();
                    return new InSlot(state.slot(), message);
                }),
                Order.COIN,
                leader,
                this::validate,
                this::onDecided);
    }

    /** Reports a fault, after which the party is ignored for the rest of the slot. */
    Receipt blame(int party, String what) {
        return context.fault(party, what);
    }

    boolean hasBlamed(int party) {
        return context.hasBlamed(party);
    }

    /** Begins, bound by what this party said in the slot before a restart. */
    void start(List<MultiValuedMessage> said) {
        agreement.start(said);
        onStatus();
    }

    void stop() {
        fetcher.cancelAll();
        context.stop();
    }

    Receipt onReplay(int from, UncheckedDecision decision) {
        return agreement.receive(from, new Decided(decision));
    }

    Receipt onMessage(int from, MultiValuedMessage message) {
        return agreement.receive(from, message);
    }

    void onStreamed(int lane) {
        fetcher.onStreamed(lane);
        proposeWhenDue();
    }

    Receipt onSupply(int from, Supply supply) {
        fetcher.onSupply(from, supply, isDecided ? 0 : state.epoch(), () -> {
            if (!isDecided) {
                lanes.suspect(supply.lane(), state.slot());
            }
        });
        proposeWhenDue();
        return Receipt.DONE;
    }

    Receipt onComeback(int from, Comeback comeback) {
        if (!comeback.follows(state)) {
            return comeback.life().number()
                            > state.lives().get(comeback.party()).number()
                    ? Receipt.EARLY
                    : Receipt.DONE;
        }
        if (comeback.party() != from
                || !(lanes.hasComeback(from) || comeback.isSigned(context.verifier(), context.scope()))) {
            return context.fault(from, "asked to come back with a request that it has not signed");
        }
        if (!lanes.hasComeback(from)) {
            lanes.addComeback(comeback);
            proposeWhenDue();
        }
        return Receipt.DONE;
    }

    void onStatus() {
        for (int lane = 0; lane < context.parties() && !isDecided; lane++) {
            follow(lane);
        }
        proposeWhenDue();
    }

    private void proposeWhenDue() {
        if (isHedging || isDecided || !agreement.awaitsProposal() || !bestCut().addsTo(state)) {
            return;
        }
        if (leader.isEmpty() || leader.getAsInt() == context.self()) {
            propose();
        } else {
            isHedging = true;
            context.after(context.hedgeDelay(), this::hedge);
        }
    }

    private void hedge() {
        isHedging = false;
        // A lane may have come under suspicion meanwhile, and left nothing to propose.
        if (agreement.awaitsProposal() && bestCut().addsTo(state)) {
            context.note(Event.HEDGE);
            propose();
        }
    }

    private void propose() {
        agreement.propose(bestCut().encode());
    }

    private Cut bestCut() {
        return new Cut(
                stateHash,
                lanes.proposable(state.slot()),
                lanes.comebacks(),
                context.verifier().epoch(),
                isWindingDown);
    }

    private void validate(int proposer, Bytes value, Consumer<Boolean> verdict) {
        Optional<Cut> cut = Cut.decode(value, context.parties())
                .filter(decoded -> decoded.state().equals(stateHash) && decoded.addsTo(state))
                .filter(decoded -> decoded.epoch() >= state.epoch()
                        && decoded.epoch() <= context.verifier().epoch())
                .filter(decoded -> decoded.hasValidComebacks(state, context.verifier(), context.scope()));
        if (cut.isEmpty()) {
            verdict.accept(false);
        } else if (isWindingDown || !cut.get().isLast()) {
            // A last cut gets no verdict before this party winds down too. It then gets the proposal again.

            fetcher.searchAll(cut.get(), Errand.PROPOSAL, () -> List.of(proposer), verdict);
        }
    }

    /** Fetches batches that their owner has sent to others only, so that it cannot keep them from a leader. */
    private void follow(int laneIndex) {
        Lane lane = lanes.get(laneIndex);
        Optional<Tip> reported = reports.heldByHonestPeer(laneIndex, state.slot())
                .filter(tip -> tip.number() > lane.held().number());
        if (reported.isPresent() && followedLanes.add(laneIndex)) {
            Tip tip = reported.get();
            fetcher.search(
                    laneIndex,
                    tip,
                    Errand.TIP,
                    () -> peers(peer -> reports.hasReached(peer, laneIndex, tip)),
                    isValid -> {
                        if (lane.isOnChain(tip)) {
                            followedLanes.remove(laneIndex);
                        }
                    });
        }
    }

    private void onDecided(Decision decision) {
        isDecided = true;
        fetcher.cancelAll();
        if (!decision.isLeaders() || !decision.proof().verdict().isShortcut()) {
            // The others may be rounds away from it, and this party has stopped voting.
            context.sendAll(new InSlot(state.slot(), new Decided(decision.proof())));
        }
        Cut cut = Cut.decode(decision.value(), context.parties()).orElseThrow();
        fetcher.searchAll(cut, Errand.TIP, () -> peers(peer -> reports.isPast(peer, state.slot())), isValid -> {
            checkState(
                    isValid && cut.state().equals(stateHash),
                    "an invalid cut was decided: more than t parties are faulty");
            listener.onComplete(decision, cut, batchesUpTo(cut));
        });
    }

    private List<List<Batch>> batchesUpTo(Cut cut) {
        return IntStream.range(0, context.parties())
                .mapToObj(lane ->
                        ((Route.Complete) lanes.get(lane).routeTo(cut.tips().get(lane))).batches())
                .toList();
    }

    /** All peers, the promising ones first. Each party starts with its own neighbour, which spreads the load. */
    private List<Integer> peers(IntPredicate isPromising) {
        return IntStream.range(1, context.parties())
                .mapToObj(step -> (context.self() + step) % context.parties())
                .sorted(Comparator.comparing(peer -> !isPromising.test(peer)))
                .toList();
    }
}
