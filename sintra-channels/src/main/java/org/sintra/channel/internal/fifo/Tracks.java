package org.sintra.channel.internal.fifo;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.channel.internal.fifo.FifoMessage.Began;
import org.sintra.channel.internal.fifo.FifoMessage.Echo;
import org.sintra.channel.internal.fifo.FifoMessage.Reached;
import org.sintra.channel.internal.fifo.FifoMessage.Streamed;
import org.sintra.internal.machine.Quorums;

/** All the lanes of a channel at one party, and what follows from how far they are delivered. */
final class Tracks {
    private final Quorums quorums;
    private final List<Track> tracks;
    private Began began;

    Tracks(Quorums quorums, IntFunction<Track> factory) {
        this.quorums = quorums;
        this.began = Began.in(List.of(), quorums.parties());
        this.tracks = IntStream.range(0, quorums.parties()).mapToObj(factory).toList();
    }

    /** Goes back to what the journal holds. */
    void recall(List<FifoMessage> said) {
        began = Began.in(said, tracks.size());
        tracks.forEach(track -> track.beginAt(began.counts().get(track.lane())));
        Iterables.filter(said, Reached.class)
                .forEach(reached -> get(reached.attestation().lane()).recall(reached));
        Iterables.filter(said, Streamed.class)
                .forEach(streamed -> get(streamed.batch().lane()).recall(streamed.batch()));
        Iterables.filter(said, Echo.class)
                .forEach(echo -> get(echo.mark().lane()).recall(echo));
    }

    Began began() {
        return began;
    }

    Track get(int lane) {
        return tracks.get(lane);
    }

    Stream<Track> stream() {
        return tracks.stream();
    }

    /** The number of the last delivered batch of each lane. */
    List<Long> delivered() {
        return stream().map(track -> track.delivered().number()).toList();
    }

    /** The position of the next message. Those that were jumped over use up theirs. */
    long position() {
        return began.positionAt(
                Lists.transform(tracks, track -> track.delivered().count()));
    }

    /** The certificates on the delivered votes to close. */
    List<Attestation> closeVotes() {
        return stream()
                .filter(track -> track.delivered().isLast())
                .flatMap(track -> track.proof().stream())
                .toList();
    }

    boolean isClosed() {
        return began.isClosed() || closeVotes().size() >= quorums.oneHonest();
    }
}
