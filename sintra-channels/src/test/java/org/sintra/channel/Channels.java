package org.sintra.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
}
