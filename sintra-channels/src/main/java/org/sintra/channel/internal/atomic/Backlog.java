package org.sintra.channel.internal.atomic;

import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Receipt;

/**
 * The way from a slot's decision to its delivery. A slot with nothing sealed passes straight through. The others wait here,
 * each in an {@link Opening}, while later slots are decided; they leave in order, for the archive and the reader.
 */
final class Backlog implements Opening.Listener {
    private final Host<ChannelMessage> host;
    private final Reports reports;
    private final History history;
    private final Feed feed;
    private final Runnable recordGap;
    private final Runnable whenShorter;
    private final NavigableMap<Long, Opening> openings = new TreeMap<>();

    /** The batches of those slots, which must stay in the journal until the archive refers to them. */
    private final Set<Tip> tips = new HashSet<>();

    private long weight;

    /** For the oldest slot alone: the answers bring the shares of the later ones too. */
    private @Nullable ShareSearch search;

    Backlog(
            Host<ChannelMessage> host,
            Reports reports,
            History history,
            Feed feed,
            Runnable recordGap,
            Runnable whenShorter) {
        this.recordGap = recordGap;
        this.host = host;
        this.reports = reports;
        this.history = history;
        this.feed = feed;
        this.whenShorter = whenShorter;
    }

    /** Takes a slot that has just been decided. */
    void add(PastSlot past) {
        List<OrderedBatch> ordered = past.ordered();
        if (openings.isEmpty() && ordered.stream().noneMatch(OrderedBatch::isSealed)) {
            deliver(past, ordered);
        } else {
            host.say(Host.NOBODY, past.toRecord());
            open(past);
        }
    }

    /** Starts on a slot whose record is in the journal. */
    void open(PastSlot past) {
        Opening opening = new Opening(host, past, this);
        openings.put(past.slot(), opening);
        past.batches().forEach(batch -> tips.add(batch.tip()));
        weight += past.weight();
        history.hold(past);
        feed.determined(past.sealed());
        opening.start();
    }

    boolean isEmpty() {
        return openings.isEmpty();
    }

    /** The state after the last slot that has been delivered, given that after the last one decided. */
    ChannelState delivered(ChannelState decided) {
        return openings.isEmpty()
                ? decided
                : openings.firstEntry().getValue().past().before();
    }

    /** Whether no further slot may begin. */
    boolean isFull() {
        return openings.size() >= ChannelLimits.UNOPENED_SLOTS || weight >= ChannelLimits.UNOPENED_BYTES;
    }

    long bytes() {
        return weight;
    }

    boolean needs(Tip batch) {
        return tips.contains(batch);
    }

    /** Whether this party is still working out its own share of the slot. */
    boolean isReleasing(long slot) {
        Opening opening = openings.get(slot);
        return opening != null && !opening.hasReleased() && opening.opened().isEmpty();
    }

    /** Takes a share of a slot that has been decided here. */
    Receipt onShare(int from, long slot, Unsealing.Share share) {
        Opening opening = openings.get(slot);
        return opening == null ? Receipt.DONE : opening.onShare(from, share);
    }

    /** Looks for the shares of the oldest slot, if it lacks some and there is anyone new to ask. */
    void onStatus() {
        if (search == null && !openings.isEmpty()) {
            search = new ShareSearch(host, reports, openings.firstEntry().getValue(), this::skipOldest);
        }
        if (search != null) {
            search.resume();
        }
    }

    /** Gives up all the slots, for a jump. */
    void clear() {
        while (!openings.isEmpty()) {
            removeOldest();
        }
    }

    @Override
    public void onReleased(PastSlot past) {
        history.hold(past);
        onStatus();
    }

    @Override
    public void onStillLacking() {
        onStatus();
    }

    @Override
    public void onOpened() {
        if (deliverOpened()) {
            whenShorter.run();
        }
    }

    /** Its shares are no longer to be had, so the reader meets a gap, as after a jump. */
    private void skipOldest() {
        host.note(Event.SHARES_GONE);
        PastSlot lost = removeOldest();
        history.startAt(lost.slot() + 1);
        recordGap.run();
        feed.deliver(List.of(), lost.end());
        deliverOpened();
        whenShorter.run();
    }

    private boolean deliverOpened() {
        int before = openings.size();
        while (!openings.isEmpty() && openings.firstEntry().getValue().opened().isPresent()) {
            Opening.Opened opened = openings.firstEntry().getValue().opened().orElseThrow();
            removeOldest();
            deliver(opened.past(), opened.batches());
        }
        onStatus();
        return openings.size() < before;
    }

    private void deliver(PastSlot past, List<OrderedBatch> batches) {
        history.archive(past);
        feed.deliver(batches, past.end());
    }

    private PastSlot removeOldest() {
        Opening oldest = openings.pollFirstEntry().getValue();
        oldest.stop();
        oldest.past().batches().forEach(batch -> tips.remove(batch.tip()));
        weight -= oldest.past().weight();
        if (search != null) {
            search.stop();
            search = null;
        }
        return oldest.past();
    }
}
