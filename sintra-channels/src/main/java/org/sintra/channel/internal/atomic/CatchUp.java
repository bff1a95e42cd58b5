package org.sintra.channel.internal.atomic;

import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.sintra.channel.internal.atomic.ChannelMessage.More;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.PartySet;

/**
 * Pulls decisions while peers report that they are ahead. The slot's own votes are usually on their way, so it waits a
 * little, then asks one peer, and one more after each wait in which the slot has not ended.
 */
final class CatchUp {
    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final Reports reports;
    private final Lanes lanes;

    /** The slot that this party is in, or empty while it takes no part. */
    private OptionalLong slot = OptionalLong.empty();

    private PartySet asked = PartySet.EMPTY;
    private int lastAsked;
    private boolean isWaiting;

    CatchUp(Host<ChannelMessage> host, Reports reports, Lanes lanes) {
        this.host = host;
        this.context = Context.of(host);
        this.reports = reports;
        this.lanes = lanes;
        this.lastAsked = context.self();
    }

    void enter(OptionalLong newSlot) {
        slot = newSlot;
        startOver();
    }

    /** Forgets whom it has asked. A peer that once replayed this slot may now have only a checkpoint to offer. */
    void startOver() {
        if (asked.size() > 0) {
            host.withdraw((to, said) -> said instanceof Pull);
        }
        asked = PartySet.EMPTY;
        askLater();
    }

    void onStatus() {
        askLater();
    }

    /** A peer whose replay has brought this party so far is asked for the rest at once. */
    void onMore(int from, More more) {
        if (from == lastAsked && slot.isPresent() && slot.getAsLong() >= more.slot() && !asked.contains(from)) {
            ask(from);
        }
    }

    private void askLater() {
        if (isWaiting || nextPeer().isEmpty()) {
            return;
        }
        isWaiting = true;
        OptionalLong waitedIn = slot;
        context.after(Patience.beforeAsking(context), () -> {
            isWaiting = false;
            if (slot.equals(waitedIn)) {
                nextPeer().ifPresent(this::ask);
            }
            askLater();
        });
    }

    private OptionalInt nextPeer() {
        return IntStream.rangeClosed(1, context.parties())
                .map(step -> (lastAsked + step) % context.parties())
                .filter(peer -> slot.isPresent() && reports.isPast(peer, slot.getAsLong()) && !asked.contains(peer))
                .findFirst();
    }

    private void ask(int peer) {
        asked = asked.with(peer);
        lastAsked = peer;
        context.note(Event.PULL);
        context.send(
                peer,
                new Pull(
                        slot.orElseThrow(),
                        lanes.held().stream().map(Tip::number).toList()));
    }
}
