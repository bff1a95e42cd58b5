package org.sintra.bench;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import org.sintra.Node;
import org.sintra.channel.Channel;

/** A group's nodes on one channel, each with a thread that sends and reads. Closing stops the nodes. */
final class Exchange implements AutoCloseable {

    private final DealtGroup group;
    private final List<Party> parties;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    Exchange(DealtGroup group, BiFunction<Node, String, Channel> kind, int messageBytes) throws IOException {
        this.group = group;
        parties = group.openAll().stream()
                .map(node -> new Party(node, kind.apply(node, Party.CHANNEL), messageBytes))
                .toList();
    }

    /** Returns when all have delivered so many more messages, in the same order. */
    List<Transcript> order(int messages, int maxInFlight) throws InterruptedException, ExecutionException {
        return Party.exchangeAll(parties, threads, messages / parties.size(), maxInFlight);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        group.closeNodes();
    }
}
