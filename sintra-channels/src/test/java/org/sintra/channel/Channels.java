package org.sintra.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.sintra.Node;

/** What the tests of whole channels share. */
final class Channels {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private Channels() {}

    static List<AtomicChannel> openAt(List<Node> nodes) {
        return nodes.stream().map(node -> new AtomicChannel(node, "test")).toList();
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static List<Delivery> receive(Channel channel, int count) throws InterruptedException, TimeoutException {
        List<Delivery> deliveries = new ArrayList<>();
        while (deliveries.size() < count) {
            deliveries.add(channel.receiveDelivery(PATIENCE));
        }
        return deliveries;
    }

    /** Sends one by one until a message is not ordered, and returns how many were sent, with that one. */
    static int sendUntilHeldBack(Channel channel, byte[] message) throws InterruptedException, ExecutionException {
        for (int sent = 1; sent <= 100; sent++) {
            try {
                channel.sendAsync(message).get(1, TimeUnit.SECONDS);
            } catch (TimeoutException heldBack) {
                return sent;
            }
        }
        throw new AssertionError("the sender was never held back");
    }
}
