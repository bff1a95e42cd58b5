package org.sintra.channel.internal.atomic;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Errand;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Lane;
import org.sintra.channel.internal.lane.Patience;
import org.sintra.channel.internal.lane.Route;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Scope;

/**
 * Gets the batches that lead up to a tip, within one slot. They are usually on their way from the lane's owner, so it
 * waits a little, then asks one peer, and one more after each further wait, each twice as long as the last. It keeps only a batch whose hash it was
 * looking for, so each search adds at most a window to memory.
 */
final class Fetcher {
    private static final int MAX_DOUBLINGS = 4;

    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final Scope channel;
    private final long slot;
    private final Lanes lanes;
    private final IntSupplier waitsForReply;
    private final List<Search> searches = new ArrayList<>();

    Fetcher(
            Host<ChannelMessage> host,
            Context<ChannelMessage> context,
            long slot,
            Lanes lanes,
            IntSupplier waitsForReply) {
        this.waitsForReply = waitsForReply;
        this.host = host;
        this.context = context;
        this.channel = host.scope();
        this.slot = slot;
        this.lanes = lanes;
    }

    /**
     * Looks for the way to a tip, and tells whether it is valid once that is known.
     *
     * @param sources the peers to ask, the most promising first
     */
    void search(int lane, Tip tip, Errand errand, Supplier<List<Integer>> sources, Consumer<Boolean> verdict) {
        Search search = new Search(lane, tip, errand, sources, verdict);
        searches.add(search);
        search.resume(OptionalInt.empty());
    }

    /** Looks for the way to every tip of a cut. */
    void searchAll(Cut cut, Errand errand, Supplier<List<Integer>> sources, Consumer<Boolean> verdict) {
        Consumer<Boolean> allOf = new AllOf(cut.tips().size(), verdict);
        for (int lane = 0; lane < cut.tips().size(); lane++) {
            search(lane, cut.tips().get(lane), errand, sources, allOf);
        }
    }

    void cancelAll() {
        if (!searches.isEmpty()) {
            searches.clear();
            host.withdraw((to, said) -> said instanceof Fetch);
        }
    }

    /** The lane's chain has grown. */
    void onStreamed(int lane) {
        resume(lane, OptionalInt.empty());
    }

    /** Keeps the batches that it was looking for, if they were signed in this epoch or later. If there are any, {@code whenUseful} runs before the searches go on. */
    void onSupply(int from, Supply supply, long leastEpoch, Runnable whenUseful) {
        int lane = supply.lane();
        boolean wasUseful = false;
        for (Batch batch : supply.batches()) {
            if (lanes.get(lane).find(batch.tip()).isPresent()) {
                continue;
            }
            if (batch.epoch() < leastEpoch || searches.stream().noneMatch(search -> search.lacks(lane, batch))) {
                break; // Each of the rest is vouched for only by the one before.
            }
            if (batch.lane() != lane || !batch.isSignedByOwner(context.verifier(), channel)) {
                context.fault(from, "supplied a batch that the lane's owner has not signed");
                break;
            }
            lanes.addFetched(batch);
            wasUseful = true;
        }
        if (wasUseful) {
            whenUseful.run();
            resume(lane, supply.errand() == Errand.REPLAY ? OptionalInt.empty() : OptionalInt.of(from));
        }
    }

    private void resume(int lane, OptionalInt supplier) {
        for (Search search : List.copyOf(searches)) {
            if (search.lane == lane && searches.contains(search)) {
                search.resume(supplier);
            }
        }
    }

    private final class Search {
        final int lane;
        final Tip target;
        final Errand errand;
        final Supplier<List<Integer>> sources;
        final Consumer<Boolean> verdict;

        @Nullable
        Tip missing;

        PartySet asked = PartySet.EMPTY;

        Search(int lane, Tip target, Errand errand, Supplier<List<Integer>> sources, Consumer<Boolean> verdict) {
            this.lane = lane;
            this.target = target;
            this.errand = errand;
            this.sources = sources;
            this.verdict = verdict;
        }

        boolean lacks(int laneIndex, Batch batch) {
            return lane == laneIndex && lanes.get(lane).routeTo(target).equals(new Route.Missing(batch.tip()));
        }

        void resume(OptionalInt supplier) {
            Route route = lanes.get(lane).routeTo(target);
            if (route instanceof Route.Missing gap) {
                if (!gap.tip().equals(missing)) {
                    lookFor(gap.tip(), supplier);
                }
                return;
            }
            searches.remove(this);
            if (route instanceof Route.Complete complete) {
                lanes.get(lane).adopt(complete);
            }
            verdict.accept(route instanceof Route.Complete);
        }

        private void lookFor(Tip tip, OptionalInt supplier) {
            boolean hasAnswered = supplier.isPresent() && asked.contains(supplier.getAsInt());
            missing = tip;
            asked = PartySet.EMPTY;
            if (hasAnswered) {
                ask(supplier.getAsInt(), tip);
            }
            askNextLater(tip);
        }

        private void askNextLater(Tip tip) {
            long waits =
                    (errand == Errand.TIP ? waitsForReply.getAsInt() : 1L) << Math.min(asked.size(), MAX_DOUBLINGS);
            context.after(Patience.beforeAsking(context).multipliedBy(waits), () -> {
                if (searches.contains(this) && tip.equals(missing)) {
                    sources.get().stream()
                            .filter(peer -> !asked.contains(peer))
                            .findFirst()
                            .ifPresent(peer -> {
                                ask(peer, tip);
                                askNextLater(tip);
                            });
                }
            });
        }

        private void ask(int peer, Tip tip) {
            Lane held = lanes.get(lane);
            // If this party's chain is as long and still lacks the tip, it is on another fork.
            long after = held.held().number() < tip.number()
                    ? held.held().number()
                    : held.decided().number();
            asked = asked.with(peer);
            context.note(Event.FETCH);
            host.withdraw((to, said) ->
                    to == peer && said instanceof Fetch old && old.lane() == lane && old.errand() == errand);
            context.send(peer, new Fetch(slot, errand, lane, tip, after));
        }
    }

    /** Joins verdicts into one: no at the first no, yes at the last yes. */
    private static final class AllOf implements Consumer<Boolean> {
        private final Consumer<Boolean> verdict;
        private int outstanding;

        AllOf(int count, Consumer<Boolean> verdict) {
            this.outstanding = count;
            this.verdict = verdict;
        }

        @Override
        public void accept(Boolean isValid) {
            if (outstanding > 0) {
                outstanding = isValid ? outstanding - 1 : 0;
                if (outstanding == 0) {
                    verdict.accept(isValid);
                }
            }
        }
    }
}
