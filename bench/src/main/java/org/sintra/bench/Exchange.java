package org.sintra.bench;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.sintra.cli.io.ChannelKind;

/** A group's nodes on one channel, each with a thread that sends and reads. Closing stops the nodes. */
final class Exchange implements AutoCloseable {

    private final DealtGroup group;
    private final ChannelKind kind;
    private final List<Party> parties;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    Exchange(DealtGroup group, ChannelKind kind, int messageBytes) throws IOException {
        this.group = group;
        this.kind = kind;
        parties = group.openAll().stream()
                .map(node -> new Party(node, kind.open(node, Party.CHANNEL, 0), messageBytes))
                .toList();
    }

    /** Returns when all have delivered so many more messages, and checks their order if the channel promises one. */
    List<Transcript> deliver(int messages, int maxInFlight) throws InterruptedException, ExecutionException {
        List<Transcript> transcripts = Party.exchangeAll(parties, threads, messages / parties.size(), maxInFlight);
        if (kind.isTotallyOrdered()) {
            Transcript.compare(transcripts);
        }
        transcripts.forEach(Transcript::forgetOrder);
        return transcripts;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        group.closeNodes();
    }
}
