package org.sintra.channel.internal.lane;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The unordered batches that a party holds of one lane. Its own view of the lane is one chain, of at most a window. A
 * faulty owner can fork the lane, so batches that were fetched for somebody's cut are kept beside the chain, by hash,
 * until the slot is decided. All of them have had their signatures checked.
 */
public final class Lane {
    private final Deque<Batch> chain = new ArrayDeque<>();
    private final Map<Tip, Batch> onChain = new HashMap<>();
    private final Map<Tip, Batch> fetched = new HashMap<>();
    private Tip decided;
    private long chainBytes;

    public Lane(Tip decided) {
        this.decided = decided;
    }

    public Tip decided() {
        return decided;
    }

    /** The end of this party's chain. */
    public Tip held() {
        return chain.isEmpty() ? decided : chain.getLast().tip();
    }

    public boolean isOnChain(Tip tip) {
        return onChain.containsKey(tip);
    }

    public Optional<Batch> find(Tip tip) {
        return Optional.ofNullable(onChain.getOrDefault(tip, fetched.get(tip)));
    }

    /** How many bytes it holds, on the chain and beside it. */
    public long bytes() {
        return chainBytes + fetched.values().stream().mapToLong(Batch::size).sum();
    }

    public boolean canAppend(Batch batch) {
        return batch.parent().equals(held()) && fitsWindow(chain.size() + 1, chainBytes + batch.size());
    }

    public void append(Batch batch) {
        checkArgument(canAppend(batch));
        chain.add(batch);
        onChain.put(batch.tip(), batch);
        fetched.remove(batch.tip());
        chainBytes += batch.size();
    }

    /** Puts a copy under another signature in the place of a batch on the chain. */
    public void replace(Batch batch) {
        checkArgument(isOnChain(batch.tip()));
        onChain.put(batch.tip(), batch);
    }

    /** Cuts the chain off before the first batch that was signed before this epoch. */
    public void dropBefore(long epoch) {
        while (onChain.values().stream().anyMatch(batch -> batch.epoch() < epoch)) {
            Batch dropped = chain.removeLast();
            onChain.remove(dropped.tip());
            chainBytes -= dropped.size();
        }
    }

    /** Keeps a batch that {@link #routeTo} found missing. */
    public void addFetched(Batch batch) {
        fetched.put(batch.tip(), batch);
    }

    /** Extends the chain with those of the batches that continue it. */
    public void adopt(Route.Complete route) {
        for (Batch batch : route.batches()) {
            if (canAppend(batch)) {
                append(batch);
            }
        }
    }

    public Route routeTo(Tip target) {
        List<Batch> newestFirst = new ArrayList<>();
        long bytes = 0;
        for (Tip tip = target; !tip.equals(decided); ) {
            if (tip.number() <= decided.number() || !fitsWindow(target.number() - decided.number(), bytes)) {
                return new Route.Invalid();
            }
            Optional<Batch> batch = find(tip);
            if (batch.isEmpty()) {
                return new Route.Missing(tip);
            }
            newestFirst.add(batch.get());
            bytes += batch.get().size();
            tip = batch.get().parent();
        }
        return fitsWindow(newestFirst.size(), bytes)
                ? new Route.Complete(Lists.reverse(newestFirst))
                : new Route.Invalid();
    }

    /**
     * Moves on to a decided tip. The chain is kept only where it continues from there.
     *
     * @return whether the chain was a fork that lost
     */
    public boolean advanceTo(Tip tip) {
        boolean isLosingFork = tip.number() > decided.number() && tip.number() <= held().number() && !isOnChain(tip);
        decided = tip;
        fetched.clear();
        while (!chain.isEmpty() && !chain.getFirst().parent().equals(tip)) {
            Batch dropped = chain.removeFirst();
            onChain.remove(dropped.tip());
            chainBytes -= dropped.size();
        }
        return isLosingFork;
    }

    public static boolean fitsWindow(long batches, long bytes) {
        return batches <= ChannelLimits.WINDOW_BATCHES && bytes <= ChannelLimits.WINDOW_BYTES;
    }
}
