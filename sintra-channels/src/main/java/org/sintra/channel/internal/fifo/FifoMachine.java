package org.sintra.channel.internal.fifo;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.channel.internal.fifo.FifoMessage.Ack;
import org.sintra.channel.internal.fifo.FifoMessage.Certified;
import org.sintra.channel.internal.fifo.FifoMessage.Echo;
import org.sintra.channel.internal.fifo.FifoMessage.Pull;
import org.sintra.channel.internal.fifo.FifoMessage.Reached;
import org.sintra.channel.internal.fifo.FifoMessage.ReplyEnd;
import org.sintra.channel.internal.fifo.FifoMessage.RunEnd;
import org.sintra.channel.internal.fifo.FifoMessage.Status;
import org.sintra.channel.internal.fifo.FifoMessage.Streamed;
import org.sintra.channel.internal.fifo.FifoMessage.Supplied;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.ChannelMachine;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.channel.internal.lane.Replayed;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Gauge;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Phase;
import org.sintra.internal.machine.Receipt;

/**
 * The reliable and the consistent channel: honest parties deliver each sender's messages in its order, and never two
 * different ones under one number. Nothing orders the messages of different senders.
 *
 * <ol>
 *   <li>Each party streams its messages to all, in its {@link OwnTrack}.
 *   <li>A party echoes the batches of one chain in each lane ({@link Track}): to all if the channel is reliable, and to
 *       the sender if it is consistent. The sender passes the certificate on.
 *   <li>A certificate delivers its lane up to there, and the party acknowledges that to the sender.
 *   <li>Parties tell each other their status. One that is behind catches up ({@link Puller}, {@link Provider}), so what
 *       one honest party delivers reaches all.
 *   <li>A party closes when it has delivered t+1 votes to close. It sends their certificates to all, and serves on.
 * </ol>
 */
public final class FifoMachine implements Machine<FifoMessage>, ChannelMachine {
    private final Host<FifoMessage> host;
    private final Context<FifoMessage> context;
    private final Tracks tracks;
    private final OwnTrack ownTrack;
    private final Standings standings;
    private final Chronicle chronicle;
    private final Handover handover;
    private final Bulletin bulletin;
    private final Puller puller;
    private final List<Provider> providers;
    private final Application application;
    private final FifoSuccession succession;

    /** Present while it winds down: the certificates that the term's lanes end at. */
    private Optional<Collection<Attestation>> ends = Optional.empty();

    private boolean isClosed;

    /** Whether something has been put off because the reader or the disk was behind. */
    private boolean isHeldUp;

    private FifoMachine(
            Host<FifoMessage> host, boolean echoesToAll, Application application, FifoSuccession succession) {
        this.application = application;
        this.succession = succession;
        this.host = host;
        this.context = Context.of(host);
        this.tracks = new Tracks(
                context.quorums(),
                lane -> new Track(host, context, lane, echoesToAll ? Host.EVERYONE : lane, () -> proceed(lane)));
        this.ownTrack = new OwnTrack(host, application);
        this.standings = new Standings(context.quorums(), tracks);
        this.chronicle = new Chronicle(host, tracks);
        this.handover = new Handover(host, application, chronicle);
        this.bulletin = new Bulletin(host, context, () -> new Status(tracks.delivered(), chronicle.pruned(), isClosed));
        this.puller = new Puller(host, context, tracks, standings, this::canDeliver);
        this.providers = IntStream.range(0, context.parties())
                .mapToObj(peer -> new Provider(host, context, tracks, chronicle, peer))
                .toList();
    }

    public static Blueprint<FifoMessage, FifoMachine> blueprint(
            InstanceId id, InstanceKind kind, ChannelSettings settings, Application application) {
        checkArgument(kind == InstanceKind.RELIABLE_CHANNEL || kind == InstanceKind.CONSISTENT_CHANNEL);
        FifoSuccession succession = new FifoSuccession(new ChannelId(id, kind));
        return Blueprint.ofChannel(
                succession.channel(),
                FifoMessage::read,
                host -> new FifoMachine(host, kind == InstanceKind.RELIABLE_CHANNEL, application, succession),
                settings.retentionBytes(),
                succession);
    }

    @Override
    public Optional<Gauge> gauge() {
        return Optional.of(new Gauge(
                tracks.position(),
                tracks.stream().mapToLong(Track::heldBytes).sum(),
                0,
                0,
                IntStream.range(0, context.parties()).mapToObj(standings::lag).toList()));
    }

    @Override
    public void start(List<FifoMessage> said) {
        application.starting();
        tracks.recall(said);
        chronicle.recall(Iterables.filter(said, Reached.class));
        ownTrack.start(delivered(context.self()), said);
        tracks.get(context.self()).proof().ifPresent(bulletin::passOn);
        tracks.stream().map(Track::delivered).filter(mark -> mark.number() > 0).forEach(bulletin::acknowledge);
        host.archive().whenPruned(this::onPruned);
        if (chronicle.oldestSlot() > 0) {
            onPruned();
        }
        closeIfVoted();
        tracks.stream().forEach(Track::echo);
        handover.deliver(List.of(), tracks.position(), isClosed, this::wake);
        bulletin.report();
        if (host.phase() instanceof Phase.WindingDown phase) {
            ends = Optional.of(succession.furthest(phase.evidence(), context.verifier()));
            ends.get().forEach(end -> tracks.get(end.lane()).attestations.onCertificate(context.self(), end));
            proceedInAllLanes();
            endIfDue();
        }
    }

    @Override
    public boolean drain() {
        return isClosed || (application.drain() && !ownTrack.hasUnsettled());
    }

    @Override
    public void wake() {
        ownTrack.stream();
        if (isHeldUp) {
            isHeldUp = false;
            proceedInAllLanes();
        }
    }

    @Override
    public void replay(long position, Replayed then) {
        handover.replay(position, then);
    }

    /** How far it has delivered a lane. */
    public Mark delivered(int lane) {
        return tracks.get(lane).delivered();
    }

    /** The bytes that it holds of batches that are not delivered. */
    public long undeliveredBytes() {
        return tracks.stream().mapToLong(Track::heldBytes).sum() + puller.parcelBytes();
    }

    /** How many tallies and certificates it holds for batches that are not delivered. */
    public int openTallies() {
        return tracks.stream().mapToInt(track -> track.attestations.size()).sum();
    }

    /** Only the peer's own lane counts. A faulty sender can keep this party behind in another for good. */
    @Override
    public boolean isCatchingUp(int peer) {
        return standings.isHonestPeerAheadIn(peer, ChannelLimits.WINDOW_BATCHES);
    }

    @Override
    public boolean isNeededBy(int peer) {
        return standings.isBehind(peer) || ownTrack.hasUnsettled();
    }

    @Override
    public Receipt receive(int from, FifoMessage message) {
        if (message instanceof Pull pull) {
            providers.get(from).onPull(pull);
        } else if (message instanceof Status status) {
            onStatus(from, status);
        } else if (message instanceof Ack ack) {
            ownTrack.onAck(from, ack.number());
        } else if (!isClosed && !context.hasBlamed(from)) {
            return receiveData(from, message);
        }
        return Receipt.DONE;
    }

    private Receipt receiveData(int from, FifoMessage message) {
        if (message instanceof Streamed streamed) {
            return onStreamed(from, streamed.batch());
        } else if (message instanceof Echo echo) {
            tracks.get(echo.mark().lane()).attestations.onEcho(from, echo);
        } else if (message instanceof Certified certified) {
            Attestation attestation = certified.attestation();
            tracks.get(attestation.lane()).attestations.onCertificate(from, attestation);
            proceed(attestation.lane());
        } else if (message instanceof Supplied supplied) {
            puller.parcelOf(from).add(supplied.batch());
        } else if (message instanceof RunEnd end) {
            onRunEnd(from, end.attestation());
        } else if (message instanceof ReplyEnd) {
            puller.onReplyEnd(from);
        } else {
            return context.fault(from, "sent a record that belongs in its journal");
        }
        return Receipt.DONE;
    }

    private Receipt onStreamed(int from, Batch batch) {
        if (batch.lane() != from) {
            return context.fault(from, "streamed a batch of another party's lane");
        }
        Receipt receipt = tracks.get(from).onStreamed(batch);
        if (receipt == Receipt.DONE) {
            proceed(from);
        }
        return receipt;
    }

    private void onStatus(int from, Status status) {
        if (from != context.self()) {
            standings.put(from, status);
            providers.get(from).onStatus(status);
            proceedInAllLanes();
        }
    }

    private void onRunEnd(int from, Attestation claimed) {
        Track track = tracks.get(claimed.lane());
        Optional<Run> run = track.attestations
                .onCertificate(from, claimed)
                .flatMap(genuine -> puller.parcelOf(from).takeRun(track.delivered(), genuine));
        if (run.isPresent() && canDeliver()) {
            puller.onRunDelivered(from, run.get());
            deliver(run.get());
        } else if (run.isPresent()) {
            puller.onRunRefused(from);
        }
        proceed(track.lane());
    }

    /** The first lane changes from run to run, so that none is starved when there is room for only one. */
    private void proceedInAllLanes() {
        long first = chronicle.nextSlot();
        for (int step = 0; step < context.parties(); step++) {
            proceed((int) ((first + step) % context.parties()));
        }
        puller.review();
    }

    /** Delivers what is certified and held of a lane, and jumps over what is certified and gone. */
    private void proceed(int lane) {
        Track track = tracks.get(lane);
        if (lane == context.self()) {
            track.attestations.latest().ifPresent(bulletin::passOn);
        }
        track.certifiedRun().filter(run -> canDeliver()).ifPresent(run -> {
            puller.onMovedByItself(lane);
            deliver(run);
        });
        track.attestations
                .latest()
                .filter(latest -> standings.isPruned(lane) && canDeliver())
                .ifPresent(latest -> {
                    context.note(Event.LANE_JUMP);
                    deliver(Run.jumpTo(latest));
                });
    }

    private boolean canDeliver() {
        if (isClosed) {
            return false;
        }
        boolean hasRoom = handover.hasRoom(host.phase().equals(Phase.RUNNING));
        isHeldUp |= !hasRoom;
        return hasRoom;
    }

    private void deliver(Run run) {
        Track track = tracks.get(run.lane());
        if (run.lane() == context.self()) {
            bulletin.passOn(run.attestation());
            if (!track.holds(run.attestation().mark().tip())) {
                ownTrack.onForeignBatch();
            }
        }
        Chronicle.Page page = chronicle.add(run);
        track.advance(run, page.slot());
        closeIfVoted();
        handover.deliver(page.placed(), tracks.position(), isClosed, this::wake);
        bulletin.acknowledge(track.delivered());
        bulletin.reportLater();
        puller.review();
        context.advanced();
        endIfDue();
    }

    private void endIfDue() {
        if (ends.isPresent()
                && host.phase() instanceof Phase.WindingDown phase
                && (isClosed
                        || ends.get().stream()
                                .allMatch(end -> delivered(end.lane()).number() >= end.number()))) {
            Ending ending = succession.endingAt(ends.get(), tracks.began(), context.verifier());
            ends = Optional.empty();
            host.whenDurable(
                    () -> phase.listener().accept(tracks.began().isClosed() ? Optional.empty() : Optional.of(ending)));
        }
    }

    private void closeIfVoted() {
        isClosed = tracks.isClosed() || host.phase().equals(Phase.LEFT);
        if (isClosed) {
            ownTrack.onClosed();
            tracks.stream().forEach(Track::stopEchoing);
            host.withdraw((to, said) -> said.isLive() || said instanceof Pull);
            tracks.closeVotes().forEach(vote -> context.sendAll(new Certified(vote)));
            bulletin.report();
        }
    }

    private void onPruned() {
        handover.onPruned();
        chronicle.findPruned(bulletin::report);
    }
}
