package org.sintra.channel.internal.fifo;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.sintra.channel.internal.fifo.FifoMessage.Echo;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.internal.machine.Certificate;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Tally;
import org.sintra.internal.wire.Bytes;

/** The echoes and certificates on the marks of one lane that a party has not delivered. It keeps a window's worth. */
final class Attestations {
    /** The echoes for one batch number. A party has one say, so a faulty one adds one tally at most. */
    private static final class Poll {
        final Map<Mark, Tally> tallies = new HashMap<>();
        PartySet voters = PartySet.EMPTY;
    }

    private final Context<FifoMessage> context;
    private final Runnable whenTallied;
    private final NavigableMap<Long, Poll> polls = new TreeMap<>();
    private final NavigableMap<Long, Attestation> certified = new TreeMap<>();
    private long delivered;

    Attestations(Context<FifoMessage> context, Runnable whenTallied) {
        this.context = context;
        this.whenTallied = whenTallied;
    }

    /** An echo beyond the window is never needed: a sender is never that far behind in its own lane, and passes on the certificate. */
    void onEcho(int from, Echo echo) {
        Mark mark = echo.mark();
        if (mark.number() <= delivered || isBeyondWindow(mark.number()) || certified.containsKey(mark.number())) {
            return;
        }
        Poll poll = polls.computeIfAbsent(mark.number(), unused -> new Poll());
        if (!poll.voters.contains(from)) {
            poll.voters = poll.voters.with(from);
            poll.tallies.computeIfAbsent(mark, this::tallyFor).addShare(from, echo.share());
        }
    }

    /** Makes this party's share on a mark, now or later. */
    void sign(Mark mark, Consumer<Bytes> withShare) {
        tallyFor(mark).sign(withShare);
    }

    /** Takes a peer's certificate, and returns a genuine one on the same mark, unless it is false or of no use. */
    Optional<Attestation> onCertificate(int from, Attestation claimed) {
        // Beyond the window only the latest is of use, to jump to.
        boolean isOutdated = isBeyondWindow(claimed.number()) && certified.higherKey(claimed.number()) != null;
        if (claimed.number() <= delivered || isOutdated) {
            return Optional.empty();
        }
        Attestation known = certified.get(claimed.number());
        if (known != null && known.mark().equals(claimed.mark())) {
            return Optional.of(known);
        }
        if (Certificate.check(context.verifier(), claimed.mark().echo(context.scope()), claimed.certificate())
                .isEmpty()) {
            context.fault(from, "vouched for a batch with a bad certificate");
            return Optional.empty();
        }
        if (isBeyondWindow(claimed.number())) {
            certified.keySet().removeIf(this::isBeyondWindow);
        }
        certified.put(claimed.number(), claimed);
        return Optional.of(claimed);
    }

    Optional<Attestation> latest() {
        return Optional.ofNullable(certified.lastEntry()).map(Map.Entry::getValue);
    }

    Optional<Attestation> latestUpTo(long number) {
        return Optional.ofNullable(certified.floorEntry(number)).map(Map.Entry::getValue);
    }

    /** How many tallies and certificates it holds. */
    int size() {
        return certified.size()
                + polls.values().stream().mapToInt(poll -> poll.tallies.size()).sum();
    }

    void advanceTo(long number) {
        delivered = number;
        polls.headMap(number, true).clear();
        certified.headMap(number, true).clear();
    }

    private Tally tallyFor(Mark mark) {
        return new Tally(context, mark.echo(context.scope()), certificate -> {
            if (mark.number() > delivered) {
                certified.put(mark.number(), new Attestation(mark, certificate.bytes()));
                whenTallied.run();
            }
        });
    }

    private boolean isBeyondWindow(long number) {
        return number - delivered > ChannelLimits.WINDOW_BATCHES;
    }
}
