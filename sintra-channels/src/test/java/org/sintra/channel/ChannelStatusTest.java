package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.NodeStatus.ChannelStatus;

class ChannelStatusTest {
    @Test
    void channelsAreListedByIdWhicheverStartsFirst() throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(1)) {
            Node node = group.node(0);
            for (String id : List.of("orders", "bids", "votes")) {
                AtomicChannel channel = new AtomicChannel(node, id);
                channel.send(new byte[1]);
                channel.receive();
            }

            assertThat(node.status().channels())
                    .extracting(ChannelStatus::id)
                    .containsExactly("bids", "orders", "votes");
        }
    }
}
