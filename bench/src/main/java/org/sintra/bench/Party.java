package org.sintra.bench;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.sintra.Node;
import org.sintra.channel.Channel;
import org.sintra.channel.Delivery;

/** One node's application. It sends as fast as its own messages come back, and reads everyone's. */
final class Party {
    static final String CHANNEL = "bench";

    /** A group that delivers nothing for this long is stuck, and the benchmark fails. */
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private final int index;
    private final int parties;
    private final Channel channel;
    private final int messageBytes;
    private final Transcript transcript;
    private long sent;

    Party(Node node, Channel channel, int messageBytes) {
        this.index = node.index();
        this.parties = node.group().size();
        this.channel = channel;
        this.messageBytes = messageBytes;
        this.transcript = new Transcript(parties, messageBytes);
    }

    /** Lets all parties exchange so many messages each, at once. */
    static List<Transcript> exchangeAll(List<Party> parties, ExecutorService threads, int messages, int maxInFlight)
            throws InterruptedException, ExecutionException {
        List<Callable<Transcript>> exchanges =
                Lists.transform(parties, party -> () -> party.exchange(messages, maxInFlight));
        List<Transcript> transcripts = new ArrayList<>();
        for (Future<Transcript> transcript : threads.invokeAll(exchanges)) {
            transcripts.add(transcript.get());
        }

        return transcripts;
    }

    /** Sends so many more messages, and returns when it has delivered as many from every party. */
    private Transcript exchange(int messages, int maxInFlight) throws InterruptedException, TimeoutException {
        long goal = sent + messages;
        for (int due = messages * parties; due > 0; due--) {
            while (sent < goal && sent - transcript.countOf(index) < maxInFlight) {
                channel.send(Messages.of(index, sent++, messageBytes), PATIENCE);
            }
            Delivery delivery = channel.receiveDelivery(PATIENCE);
            transcript.add(delivery.sender(), delivery.payload());
        }
        return transcript;
    }
}
