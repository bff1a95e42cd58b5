package org.sintra.service.internal.site;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.site.Body.Slot;
import org.sintra.service.internal.site.Dispatch.Stamp;

/** Works out what a site owes each other one, and sends what is the same for several as one message. */
final class Correspondence {
    private final Participant site;
    private final Consumer<Outgoing> outlet;

    Correspondence(Participant site, Consumer<Outgoing> outlet) {
        this.site = site;
        this.outlet = outlet;
    }

    void sendAllDue() throws IOException {
        Map<Body, List<Peer>> due = new LinkedHashMap<>();
        do {
            due.clear();
            for (Peer peer : site.peers) {
                nextFor(peer)
                        .ifPresent(body -> due.computeIfAbsent(body, unused -> new ArrayList<>())
                                .add(peer));
            }
            due.forEach((body, takers) -> send(body, takers, true));
        } while (!due.isEmpty());
    }

    /** Such a message has no number, so nothing waits for its acknowledgement. */
    void acknowledge(List<Peer> takers) {
        if (!takers.isEmpty()) {
            send(new Body.Status(), takers, false);
        }
    }

    /** Whether a peer might never learn that a slot is executed, since it may not hear from a majority. It is told at the next tick. */
    boolean isUninformed(Peer peer) {
        long executed = site.slots.executed();
        return site.views.leads()
                && peer.link.isOpen()
                && peer.known.executed() < executed
                && peer.told.filter(told -> told.executed() < executed).isPresent();
    }

    private Optional<Body> nextFor(Peer peer) throws IOException {
        if (!peer.link.hasRoom()) {
            return peer.link.needsProbe() ? Optional.of(new Body.Probe()) : Optional.empty();
        }
        Optional<Body> body = Optional.empty();
        if (site.isInView(peer) && site.views.leads()) {
            body = nextProposal(peer);
        } else if (site.isInView(peer) && peer.site == site.views.leader()) {
            body = peer.known.leads() ? nextForward(peer) : nextConstraint(peer);
        }
        boolean hasNews =
                peer.told.map(site.progress()::isNewsAfter).orElse(true) || peer.wasToldOfSuspicion != site.suspects();
        return body.isEmpty() && hasNews ? Optional.of(new Body.Status()) : body;
    }

    private Optional<Body> nextProposal(Peer peer) throws IOException {
        long number = Math.max(peer.nextSlot, peer.known.accepted());
        if (number >= site.slots.first()) {
            return slotFor(peer, number);
        }
        if (site.reconciliation.exportSlot() == 0) {
            site.export();
        }
        return site.reconciliation.nextPart(peer, site.limits.batchBytes());
    }

    private Optional<Body> nextConstraint(Peer leader) {
        long number = Math.max(leader.nextSlot, leader.known.executed());
        if (leader.wasPromised || number < site.slots.first()) {
            return Optional.empty();
        }
        leader.wasPromised = number >= site.slots.end();
        return leader.wasPromised ? Optional.of(new Body.Promise()) : slotFor(leader, number);
    }

    /** One that is executed holds in every later view. */
    private Optional<Body> slotFor(Peer peer, long number) {
        if (number >= site.slots.end()) {
            return Optional.empty();
        }
        Slot slot = site.slots.get(number);
        peer.nextSlot = number + 1;
        return Optional.of(number < site.slots.executed() ? new Slot(number, site.views.view(), slot.batch()) : slot);
    }

    private Optional<Body> nextForward(Peer leader) {
        if (leader.link.forwardsUnderWay() == SiteLimits.PIPELINE) {
            return Optional.empty();
        }
        Optional<Batch> batch = Batch.fill(
                site.backlog.own().tailMap(leader.nextUpdate).values().iterator(), site.limits.batchBytes());
        batch.ifPresent(taken ->
                leader.nextUpdate = taken.updates.get(taken.updates.size() - 1).sequence() + 1);
        return batch.map(Body.Forward::new);
    }

    private void send(Body body, List<Peer> takers, boolean isNumbered) {
        List<Stamp> stamps = new ArrayList<>();
        site.peers.forEach(peer ->
                stamps.add(isNumbered && takers.contains(peer) ? peer.link.nextStamp() : peer.link.bareStamp()));
        stamps.add(site.atlas.self(), new Stamp(0, false, 0));
        Dispatch dispatch = new Dispatch(site.atlas.self(), site.progress(), site.suspects(), stamps, body);
        Bytes content = dispatch.encode();
        for (Peer peer : takers) {
            peer.link.onSent(stamps.get(peer.site), content.size(), body instanceof Body.Forward);
            if (isNumbered) {
                peer.told = Optional.of(dispatch.progress());
                peer.wasToldOfSuspicion = dispatch.suspects();
            }
        }
        outlet.accept(new Outgoing(
                content,
                takers.stream()
                        .map(peer -> new Outgoing.Leg(
                                peer.site, stamps.get(peer.site).number(), peer.link.attempt()))
                        .toList()));
    }
}
