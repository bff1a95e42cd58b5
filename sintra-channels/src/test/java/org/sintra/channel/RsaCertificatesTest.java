package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.channel.Channels.bytes;
import static org.sintra.channel.Channels.openAt;
import static org.sintra.channel.Channels.receive;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Node;
import org.sintra.internal.group.Certificates;

class RsaCertificatesTest {
    @Test
    void anAtomicChannelOrdersAndALatecomerChecksItsHistory(@TempDir Path dir) throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, spec -> spec.withCertificates(new Certificates.Rsa(2048)))) {
            List<Node> nodes = group.start(0, 1, 2, 3);
            var parties = openAt(nodes.subList(0, 3));
            for (int i = 0; i < 4; i++) {
                parties.get(i % 3).sendAsync(bytes("slot " + i)).get(1, TimeUnit.MINUTES);
            }

            List<Delivery> order = receive(parties.get(0), 4);

            assertThat(order).extracting(Delivery::sender).containsExactly(0, 1, 2, 0);
            for (Channel other : List.of(
                    parties.get(1), parties.get(2), openAt(nodes.subList(3, 4)).get(0))) {
                assertThat(receive(other, 4)).isEqualTo(order);
            }
            assertThat(nodes).flatExtracting(node -> node.status().peers()).allMatch(peer -> peer.faults() == 0);
        }
    }
}
