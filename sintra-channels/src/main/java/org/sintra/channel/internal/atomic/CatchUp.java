package org.sintra.channel.internal.atomic;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.lane.Patience;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;

/**
 * Pulls decisions while peers report that they are ahead. The slot's own votes are usually on their way, so it first
 * waits to see whether it is stuck or far behind.
 *
 * <p>It asks one peer at a time, in turn, and counts the waits that each reply takes. A further peer is asked only when a
 * reply has taken twice as long as that peer's last one did. So slow links are not filled with copies of one reply, and
 * a peer that stalls or trickles is soon passed over.
 *
 * <p>A replay opens by saying where it will end. A party that will still be far behind there asks the next peer for the
 * sequel at once, so that one replay is read and sent while the other is used. The end may be a lie, so nothing waits for
 * a sequel until the party has reached its first slot.
 */
final class CatchUp {
    /** A party that t+1 peers report being this far ahead of pulls even while it moves on. */
    static final int FAR_BEHIND_SLOTS = 8;

    /** A reply that takes longer than so many waits counts as taking that long. */
    private static final int MAX_WAITS = 128;

    /** A pull from a slot that this party has yet to reach. */
    private record Sequel(int peer, long slot) {}

    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final Reports reports;
    private final Lanes lanes;

    /** For each peer, the waits that its last reply took, or that its open one has taken if that is more. */
    private final int[] pace;

    /** For each peer whose reply has not ended, the waits so far. */
    private final Map<Integer, Integer> open = new TreeMap<>();

    private PartySet askedInSlot = PartySet.EMPTY;
    private @Nullable Sequel sequel;
    private long slot;
    private int lastAsked;
    private boolean mayAskForSequel;
    private boolean isActive;
    private boolean isWaiting;

    CatchUp(Host<ChannelMessage> host, Reports reports, Lanes lanes) {
        this.host = host;
        this.context = Context.of(host);
        this.reports = reports;
        this.lanes = lanes;
        this.pace = new int[context.parties()];
        this.lastAsked = context.self();
    }

    void enter(long newSlot) {
        slot = newSlot;
        isActive = true;
        askedInSlot = PartySet.EMPTY;
        if (sequel != null && sequel.slot() <= slot) {
            await(sequel.peer());
        }
        waitAndSee();
    }

    /** Asks for nothing until the next slot is entered. */
    void leave() {
        isActive = false;
    }

    /** Forgets whom it has asked. A peer that once replayed this slot may now have only a checkpoint to offer. */
    void startOver() {
        sequel = null;
        open.clear();
        askedInSlot = PartySet.EMPTY;
        waitAndSee();
    }

    void onStatus() {
        waitAndSee();
    }

    /** A peer says that its replay will end before this slot. */
    void onAnnounced(int from, long end) {
        boolean isAwaited = mayAskForSequel && from == lastAsked && open.containsKey(from);
        // The first test of the end keeps the second from overflowing.
        if (!isAwaited || end <= slot || !reports.isHonestPeerPast(end) || !isFarBehind(end)) {
            return;
        }
        int patience = patienceWith(peersPast(end));
        peersPast(end)
                .filter(peer -> !open.containsKey(peer) && pace[peer] <= patience)
                .findFirst()
                .ifPresent(peer -> {
                    mayAskForSequel = false;
                    sequel = new Sequel(peer, end);
                    pull(peer, end);
                });
    }

    /** A peer's reply has ended, and all of it has been used. */
    Receipt onReplyEnd(int from) {
        Integer waits = open.remove(from);
        if (waits != null) {
            pace[from] = waits;

            if (reports.isPast(from, slot + 1)) {
                askIfDue();
            }
            waitAndSee();
        }
        return Receipt.DONE;
    }

    /** For how many waits it is reasonable to leave a slot's data to a reply that is under way. */
    int waitsForReply() {
        return open.isEmpty() ? 1 : patienceWith(peersPast(slot));
    }

    private boolean isFarBehind(long at) {
        return reports.isHonestPeerPast(at + FAR_BEHIND_SLOTS);
    }

    private void waitAndSee() {
        boolean isCounting = open.values().stream().anyMatch(waits -> waits < MAX_WAITS);
        if (isWaiting || (!isCounting && candidates().findAny().isEmpty())) {
            return;
        }
        isWaiting = true;
        long waitedIn = slot;
        context.after(Patience.beforeAsking(context), () -> {
            isWaiting = false;
            open.replaceAll((peer, waits) -> Math.min(waits + 1, MAX_WAITS));
            open.forEach((peer, waits) -> pace[peer] = Math.max(pace[peer], waits));
            if (slot == waitedIn || isFarBehind(slot)) {
                askIfDue();
            }
            waitAndSee();
        });
    }

    private void askIfDue() {
        int patience = patienceWith(candidates());
        if (open.values().stream().allMatch(waits -> waits >= patience)) {
            candidates().filter(peer -> pace[peer] <= patience).findFirst().ifPresent(this::ask);
        }
    }

    private int patienceWith(IntStream peers) {
        return Math.min(2 * peers.map(peer -> pace[peer]).min().orElse(0) + 2, MAX_WAITS);
    }

    /** The peers that could be asked now, the next in turn first. */
    private IntStream candidates() {
        return peersPast(slot).filter(peer -> isActive && !open.containsKey(peer) && !askedInSlot.contains(peer));
    }

    private IntStream peersPast(long delivered) {
        return IntStream.rangeClosed(1, context.parties())
                .map(step -> (lastAsked + step) % context.parties())
                .filter(peer -> reports.isPast(peer, delivered));
    }

    private void ask(int peer) {
        await(peer);
        pull(peer, slot);
    }

    private void await(int peer) {
        sequel = null;
        mayAskForSequel = true;
        open.put(peer, 0);
        askedInSlot = askedInSlot.with(peer);
        lastAsked = peer;
    }

    private void pull(int peer, long from) {
        context.note(Event.PULL);
        host.withdraw((to, said) -> to == peer && said instanceof Pull);
        context.send(peer, new Pull(from, lanes.held().stream().map(Tip::number).toList()));
    }
}
