package org.sintra.service.internal.site;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.site.Dispatch.Stamp;
import org.sintra.service.internal.snapshot.Records;

/**
 * A site as one deterministic machine. Its inputs are updates, other sites' letters, and ticks. Its servers feed it those in the order of their channel, so all of them
 * come to the same outputs, and t+1 can sign them. Its state is part of their snapshots, and a restart loses none of it.
 */
public final class Site {
    /** The state that all sites share, and this server. No call may come back into the site but to look at it. */
    public interface Host {
        void execute(int site, Bytes payload);

        /** Equal states give equal bytes, at any site. */
        void writeShared(OutputStream out) throws IOException;

        /** The updates that lead to this state are never executed here. */
        void readShared(InputStream in) throws IOException;

        void send(Outgoing message);

        void note(SiteEvent event);
    }

    private final Host host;
    private final Participant participant;
    private final Correspondence mail;

    public Site(Atlas atlas, SiteLimits limits, SiteFolder folder, Host host) {
        this.host = host;
        this.participant = new Participant(atlas, limits, folder, host);
        this.mail = new Correspondence(participant, host::send);
    }

    public int leader() {
        return participant.views.leader();
    }

    /** The payloads of its own updates that are not executed. */
    public Stream<Bytes> pending() {
        return participant.backlog.own().values().stream().map(Update::payload);
    }

    /** Whether it needs ticks. */
    public boolean isWaiting() {
        return participant.expectsProgress()
                || participant.hearsComplaints()
                || participant.peers.stream().anyMatch(peer -> peer.link.isWaiting() || mail.isUninformed(peer));
    }

    /** Whether it could still change anything. A faulty server of another site may repeat any letter without end. */
    public boolean isNews(Dispatch dispatch) {
        Peer peer = participant.peer(dispatch.from());
        return peer.link.isNews(stampOf(dispatch))
                || !peer.known.later(dispatch.progress()).equals(peer.known);
    }

    /** Every site will execute this once, after those before it. The caller bounds what is {@link #pending}. */
    public void submit(Bytes payload) throws IOException {
        participant.backlog.addOwn(payload);
        settle();
    }

    public void receive(Dispatch dispatch) throws IOException {
        Peer peer = participant.peer(dispatch.from());
        Stamp stamp = stampOf(dispatch);
        participant.onProgress(peer, dispatch.progress());
        if (peer.link.onAck(stamp.heard())) {
            host.note(SiteEvent.LINK_REOPENED);
            peer.startOver();
        }
        boolean isInTurn = peer.link.take(stamp);
        if (isInTurn && dispatch.progress().view() == participant.views.view()) {
            peer.suspects = dispatch.suspects();
            participant.onBody(peer, dispatch.body());
        } else if (!isInTurn && stamp.number() > 0) {
            host.note(SiteEvent.OUT_OF_TURN);
        }
        // The answer has a number if it can, so that a faulty pair on the way back is found out too.
        boolean isProbed = isInTurn && dispatch.body() instanceof Body.Probe;
        peer.told = isProbed ? Optional.empty() : peer.told;
        settle();
        mail.acknowledge(isProbed && peer.link.owesAck() ? List.of(peer) : List.of());
    }

    /** At least one honest server has waited for {@link SiteLimits#TICK} since the last. */
    public void tick() throws IOException {
        participant.views.tick();
        for (Peer peer : participant.peers) {
            if (peer.link.tick()) {
                host.note(SiteEvent.LINK_REPLACED);
            }
            peer.told = mail.isUninformed(peer) ? Optional.empty() : peer.told;
        }
        settle();
        mail.acknowledge(
                participant.peers.stream().filter(peer -> peer.link.owesAck()).toList());
    }

    /** All but the shared state. */
    public void write(OutputStream out) throws IOException {
        Encoder small = participant.views.write(new Encoder());
        participant.peers.forEach(peer -> peer.write(small));
        Records.write(out, small);
        participant.slots.write(out);
        participant.backlog.write(out);
        participant.reconciliation.write(out);
    }

    public void read(InputStream in) throws IOException {
        Records.read(in, small -> {
            participant.views.read(small);
            for (Peer peer : participant.peers) {
                peer.read(small);
            }
            return this;
        });
        participant.slots.read(in, participant.atlas.size());
        participant.backlog.read(in);
        participant.reconciliation.read(in);
    }

    /** Whether a message with a number has been neither acknowledged nor given up. */
    boolean isUnderWay(Outgoing.Leg leg) {
        return participant.peer(leg.site()).link.isUnderWay(leg.number());
    }

    private void settle() throws IOException {
        participant.advance();
        mail.sendAllDue();
    }

    private Stamp stampOf(Dispatch dispatch) {
        return dispatch.stamps().get(participant.atlas.self());
    }
}
