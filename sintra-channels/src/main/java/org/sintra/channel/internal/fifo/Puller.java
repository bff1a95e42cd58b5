package org.sintra.channel.internal.fifo;

import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.fifo.FifoMessage.Pull;
import org.sintra.channel.internal.fifo.FifoMessage.Status;
import org.sintra.channel.internal.lane.Patience;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;

/**
 * Decides whom to ask for what the peers report and this party lacks.
 *
 * <p>It asks one peer when a lane has stood still for a wait, and one more after each further wait. Only a peer whose
 * reply brought much is asked again at once, so one that lies, stalls or trickles costs a wait and then loses its turn.
 * No peer is asked the same thing twice, so a lie cannot keep an idle channel talking.
 */
final class Puller {
    /** A reply that brought this much was as good as an honest peer's. */
    private static final int AMPLE_BYTES = 512 << 10;

    /** The wait doubles when a reply takes longer, or on a slow link every peer would send the same. */
    private static final int MAX_DOUBLINGS = 3;

    private record Question(List<Long> delivered, Status ofPeer) {}

    private static final class Source {
        final Parcel parcel = new Parcel();

        @Nullable
        Question last;

        boolean owesReply;
        long broughtBytes;
    }

    private final Host<FifoMessage> host;
    private final Context<FifoMessage> context;
    private final Tracks tracks;
    private final Standings standings;
    private final BooleanSupplier canDeliver;
    private final List<Source> sources;

    /** The lanes that were behind when the wait began, and have not moved by themselves since. */
    private final BitSet stuck = new BitSet();

    private long waitsBegun;
    private boolean isWaiting;
    private int doublings;
    private int lastAsked;

    Puller(
            Host<FifoMessage> host,
            Context<FifoMessage> context,
            Tracks tracks,
            Standings standings,
            BooleanSupplier canDeliver) {
        this.host = host;
        this.context = context;
        this.tracks = tracks;
        this.standings = standings;
        this.canDeliver = canDeliver;
        this.sources = Stream.generate(Source::new).limit(context.parties()).toList();
        this.lastAsked = context.self();
    }

    /** Where a peer's supplied batches wait for the end of their run. */
    Parcel parcelOf(int peer) {
        return sources.get(peer).parcel;
    }

    long parcelBytes() {
        return sources.stream().mapToLong(source -> source.parcel.bytes()).sum();
    }

    void onMovedByItself(int lane) {
        stuck.clear(lane);
    }

    void onRunDelivered(int peer, Run run) {
        sources.get(peer).broughtBytes += run.weight();
    }

    /** The reader or the disk was behind, so the same question is worth asking again. */
    void onRunRefused(int peer) {
        sources.get(peer).last = null;
    }

    void onReplyEnd(int peer) {
        Source source = sources.get(peer);
        boolean wasAmple = source.broughtBytes >= AMPLE_BYTES;
        source.owesReply = false;
        source.broughtBytes = 0;
        source.parcel.clear();
        if (wasAmple && isWorthAsking(peer) && canDeliver.getAsBoolean()) {
            ask(peer);
            isWaiting = false;
        }
        review();
    }

    /** Begins a wait, unless one is under way or there is nothing to ask. */
    void review() {
        if (isWaiting) {
            return;
        }
        stuck.clear();
        peersInTurn()
                .filter(this::isWorthAsking)
                .forEach(peer -> IntStream.range(0, context.parties())
                        .filter(lane -> standings.lead(peer, lane) > 0)
                        .forEach(stuck::set));
        if (!stuck.isEmpty() && canDeliver.getAsBoolean()) {
            isWaiting = true;
            long wait = ++waitsBegun;
            context.after(Patience.beforeAsking(context).multipliedBy(1L << doublings), () -> onWaited(wait));
        }
    }

    private void onWaited(long wait) {
        if (wait != waitsBegun || !isWaiting) {
            return;
        }
        isWaiting = false;
        if (!standings.isHonestPeerAhead()) {
            doublings = 0;
        } else if (sources.get(lastAsked).owesReply) {
            doublings = Math.min(doublings + 1, MAX_DOUBLINGS);
        }
        if (canDeliver.getAsBoolean()) {
            peersInTurn()
                    .filter(peer ->
                            isWorthAsking(peer) && stuck.stream().anyMatch(lane -> standings.lead(peer, lane) > 0))
                    .findFirst()
                    .ifPresent(this::ask);
        }
        review();
    }

    private void ask(int peer) {
        context.note(Event.LANE_PULL);
        Source source = sources.get(peer);
        source.last = questionFor(peer);
        source.owesReply = true;
        lastAsked = peer;
        host.withdraw((to, said) -> to == peer && said instanceof Pull);
        context.send(peer, new Pull(tracks.delivered()));
    }

    private boolean isWorthAsking(int peer) {
        Source source = sources.get(peer);
        return !source.owesReply
                && standings.isAhead(peer)
                && !questionFor(peer).equals(source.last);
    }

    private Question questionFor(int peer) {
        return new Question(tracks.delivered(), standings.of(peer));
    }

    private IntStream peersInTurn() {
        return IntStream.rangeClosed(1, context.parties()).map(step -> (lastAsked + step) % context.parties());
    }
}
