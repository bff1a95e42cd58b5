package org.sintra.channel.internal.atomic;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.sintra.channel.internal.atomic.ChannelMessage.FetchShares;
import org.sintra.channel.internal.lane.Patience;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.PartySet;

/**
 * Asks for the decryption shares of a slot when they do not come by themselves: one peer after a wait, and one more after
 * each further wait. A peer answers with t+1 shares if it has opened the slot, and else with its own. So the slot opens
 * unless t+1 honest parties no longer keep it, and then their statuses say so. As t of those may be lies, it still
 * asks every peer that claims to keep the slot, and waits long for the answers, before it gives up.
 */
final class ShareSearch {
    private static final int MAX_DOUBLINGS = 4;

    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final Reports reports;
    private final Opening opening;
    private final long slot;
    private final Runnable whenHopeless;
    private PartySet asked = PartySet.EMPTY;
    private boolean isWaiting;

    ShareSearch(Host<ChannelMessage> host, Reports reports, Opening opening, Runnable whenHopeless) {
        this.host = host;
        this.context = Context.of(host);
        this.reports = reports;
        this.opening = opening;
        this.slot = opening.past().slot();
        this.whenHopeless = whenHopeless;
    }

    /** To be called whenever the opening or a peer's status has changed. */
    void resume() {
        if (!isWaiting
                && opening.lacksShares()
                && (reports.isPruned(slot) || nextPeer().isPresent())) {
            isWaiting = true;
            boolean isLastWait = nextPeer().isEmpty();
            int doublings = isLastWait ? MAX_DOUBLINGS : Math.min(asked.size(), MAX_DOUBLINGS);
            context.after(Patience.beforeAsking(context).multipliedBy(1L << doublings), () -> act(isLastWait));
        }
    }

    void stop() {
        context.stop();
        if (asked.size() > 0) {
            host.withdraw((to, said) -> said instanceof FetchShares);
        }
    }

    private void act(boolean wasLastWait) {
        isWaiting = false;
        if (!opening.lacksShares()) {
            return;
        }
        if (wasLastWait && nextPeer().isEmpty() && reports.isPruned(slot)) {
            whenHopeless.run();
            return;
        }
        nextPeer().ifPresent(peer -> {
            asked = asked.with(peer);
            context.note(Event.SHARE_FETCH);
            context.send(peer, new FetchShares(slot));
        });
        resume();
    }

    private OptionalInt nextPeer() {
        return IntStream.range(1, context.parties())
                .map(step -> (context.self() + step) % context.parties())
                .filter(peer -> reports.keeps(peer, slot) && !asked.contains(peer))
                .findFirst();
    }
}
