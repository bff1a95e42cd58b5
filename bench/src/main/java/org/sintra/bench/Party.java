package org.sintra.bench;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.sintra.Node;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Delivery;

/** One node's application. It sends as fast as its own messages come back, and reads everyone's. */
final class Party {
    /** A group that delivers nothing for this long is stuck, and the benchmark fails. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final int index;
    private final int parties;
    private final AtomicChannel channel;
    private final Transcript transcript;
    private long sent;

    Party(Node node) {
        this.index = node.index();
        this.parties = node.group().size();
        this.channel = new AtomicChannel(node, "bench");
        this.transcript = new Transcript(parties);
    }

    /** Sends so many more messages, and returns when it has delivered as many from every party. */
    Transcript exchange(int messages, int maxInFlight) throws InterruptedException, TimeoutException {
        long goal = sent + messages;
        for (int due = messages * parties; due > 0; due--) {
            while (sent < goal && sent - transcript.countOf(index) < maxInFlight) {
                channel.send(Messages.of(index, sent++), PATIENCE);
            }
            Delivery delivery = channel.receiveDelivery(PATIENCE);
            transcript.add(delivery.sender(), delivery.payload());
        }
        return transcript;
    }
}
