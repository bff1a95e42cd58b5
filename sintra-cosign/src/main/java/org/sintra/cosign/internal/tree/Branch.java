package org.sintra.cosign.internal.tree;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.tree.TreeMessage.Report;

/**
 * The root's dealings with one subtree. Its first member that is willing becomes the subleader. If that hangs up or is late while votes
 * are missing, another takes on those. After that, the root calls them itself, until they answer.
 */
final class Branch implements Brood.Parent {
    private static final int SUBLEADERS = 2;

    private final TreeHost host;
    private final Round round;
    private final Brood brood;
    private final List<Integer> members;
    private final List<Brood.Child> subleaders = new ArrayList<>();
    private final Deque<Integer> candidates = new ArrayDeque<>();
    private final Set<Brood.Child> offers = new LinkedHashSet<>();

    /** How often each has been called directly. */
    private final Multiset<Integer> attempts = HashMultiset.create();

    /** How many of those calls it has dropped after taking them, or has left unanswered. */
    private final Multiset<Integer> setbacks = HashMultiset.create();

    /** The latest direct call to each. */
    private final Map<Integer, Brood.Child> direct = new HashMap<>();

    /** Grows with each step, and so cancels the timer of the one before. */
    private int step;

    Branch(TreeHost host, Round round, Brood brood, List<Integer> members) {
        this.host = host;
        this.round = round;
        this.brood = brood;
        this.members = members;
    }

    void recruit() {
        List<Integer> missing = missing();
        if (subleaders.size() < SUBLEADERS && missing.size() > 1) {
            missing.stream()
                    .filter(member -> subleaders.stream().noneMatch(former -> former.witness == member))
                    .forEach(candidates::add);
        }
        offerNext();
    }

    @Override
    public void onWilling(Brood.Child child) {
        if (!offers.remove(child)) {
            child.assign(Mask.EMPTY, () -> {});
            return;
        }
        endOffers();
        subleaders.add(child);
        Mask leaves = Mask.of(missing()).without(Mask.of(List.of(child.witness)));
        int assigned = step;
        child.assign(
                leaves, () -> unlessStepped(assigned, Pace.subleader(round.call.size(), leaves.size()), this::recruit));
    }

    @Override
    public void onReport(Brood.Child child, Report report) {
        if (!round.take(report)) {
            child.blame("reported votes with a bad signature");
        }
    }

    @Override
    public void onGone(Brood.Child child) {
        if (offers.remove(child)) {
            offerNext();
        } else if (child.equals(direct.get(child.witness))) {
            Duration delay = child.wasWilling()
                    ? Pace.backOff(setbacks.add(child.witness, 1))
                    : Pace.retry(attempts.count(child.witness));
            host.after(delay, () -> callDirectly(child.witness));
        } else if (direct.isEmpty() && offers.isEmpty() && child.equals(subleaders.get(subleaders.size() - 1))) {
            recruit();
        }
    }

    private void offerNext() {
        step++;
        candidates.removeIf(candidate -> !round.awaits(candidate));
        if (candidates.isEmpty()) {
            endOffers();
            missing().forEach(this::callDirectly);
        } else {
            offers.add(brood.call(candidates.remove(), this));
            unlessStepped(step, Pace.OFFER, this::offerNext);
        }
    }

    private void endOffers() {
        step++;
        candidates.clear();
        offers.forEach(Brood.Child::dismiss);
        offers.clear();
    }

    private void callDirectly(int witness) {
        if (!round.awaits(witness)) {
            return;
        }
        Brood.Child child = brood.call(witness, this);
        direct.put(witness, child);
        attempts.add(witness);
        host.after(Pace.silence(round.call.size(), setbacks.count(witness)), () -> {
            if (child.isActive()) {
                child.dismiss();
                setbacks.add(witness);
                callDirectly(witness);
            }
        });
    }

    private void unlessStepped(int since, Duration delay, Runnable action) {
        host.after(delay, () -> {
            if (step == since) {
                action.run();
            }
        });
    }

    private List<Integer> missing() {
        return members.stream().filter(round::awaits).toList();
    }
}
