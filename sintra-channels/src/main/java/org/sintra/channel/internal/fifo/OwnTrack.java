package org.sintra.channel.internal.fifo;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.fifo.FifoMessage.Streamed;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.LaneWriter;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Phase;

/**
 * A party as a sender. It goes on streaming a batch until that is <em>settled</em>: delivered by n−t parties, itself
 * among them. So t+1 honest parties can supply what it no longer does, and only then is its window freed.
 */
final class OwnTrack {
    private final Host<FifoMessage> host;
    private final Application application;
    private final int self;
    private final long[] acked;
    private final Deque<Batch> unsettled = new ArrayDeque<>();

    /** The numbers of the unsettled batches that are small. */
    private final Deque<Long> scant = new ArrayDeque<>();

    private long settledCount;

    /** Null if the party must not send, or the channel has closed. */
    private @Nullable LaneWriter writer;

    OwnTrack(Host<FifoMessage> host, Application application) {
        this.host = host;
        this.application = application;
        this.self = host.keyring().self();
        this.acked = new long[host.keyring().verifier().quorums().parties()];
    }

    /** Goes on from the lane's delivered mark and the batches in the journal. */
    void start(Mark delivered, List<FifoMessage> said) {
        if (host.comebackNonce().isPresent()) {
            application.muted();
            return;
        }
        List<Batch> own = Streams.stream(Iterables.filter(said, Streamed.class))
                .map(Streamed::batch)
                .filter(batch -> batch.lane() == self)
                .toList();
        Tip settled = own.isEmpty() ? delivered.tip() : own.get(0).parent();
        settledCount = delivered.count()
                - own.stream()
                        .filter(batch -> batch.tip().number() <= delivered.number())
                        .mapToLong(Batch::messageCount)
                        .sum();
        writer = new LaneWriter(host.keyring(), host.scope(), application, settled, settledCount, delivered.isLast());
        own.stream().filter(writer::recall).forEach(unsettled::add);
        long nextSequence = writer.nextSequence();
        application.ordered(settledCount);
        for (FifoMessage.Sent sent : Iterables.filter(said, FifoMessage.Sent.class)) {
            nextSequence = sent.count();
        }
        application.resume(nextSequence, writer.isDone());
    }

    /** Streams what the application has sent, as far as the window and the limit on small batches allow. */
    void stream() {
        while (writer != null
                && host.phase().equals(Phase.RUNNING)
                && scant.size() < ChannelLimits.UNSETTLED_SMALL_BATCHES) {
            Optional<Batch> batch = writer.nextBatch();
            if (batch.isEmpty()) {
                return;
            }
            unsettled.add(batch.get());
            host.say(Host.EVERYONE, new Streamed(batch.get()));
            if (writer.isScant(batch.get())) {
                scant.add(batch.get().tip().number());
            }
        }
    }

    void onAck(int from, long number) {
        acked[from] = number;
        long settled = Math.min(acked[self], ackedByQuorum());
        if (writer == null || unsettled.isEmpty() || unsettled.getFirst().tip().number() > settled) {
            return;
        }
        while (!unsettled.isEmpty() && unsettled.getFirst().tip().number() <= settled) {
            Batch batch = unsettled.removeFirst();
            settledCount += batch.messageCount();
            writer.onDecided(batch.tip());
        }
        host.withdraw((to, said) -> to == Host.EVERYONE
                && said instanceof Streamed streamed
                && streamed.batch().tip().number() <= settled);
        scant.removeIf(small -> small <= settled);
        application.ordered(settledCount);
        stream();
    }

    /** The lane holds a batch that this party's journal does not know: another process has used its keys. */
    void onForeignBatch() {
        if (writer != null) {
            stop();
            application.laneLost();
        }
    }

    /** Others may deliver the unsettled batches, so their sequence numbers must count as used after a restart. */
    void onClosed() {
        if (hasUnsettled()) {
            host.say(
                    Host.NOBODY,
                    new FifoMessage.Sent(settledCount
                            + unsettled.stream().mapToLong(Batch::messageCount).sum()));
        }
        stop();
    }

    boolean hasUnsettled() {
        return !unsettled.isEmpty();
    }

    private void stop() {
        writer = null;
        unsettled.clear();
    }

    private long ackedByQuorum() {
        long[] rising = acked.clone();
        Arrays.sort(rising);
        return rising[rising.length - host.keyring().verifier().quorums().allButFaulty()];
    }
}
