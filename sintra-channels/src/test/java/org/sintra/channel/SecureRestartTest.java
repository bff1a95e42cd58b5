package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.channel.Channels.bytes;
import static org.sintra.channel.Channels.receive;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Group;

class SecureRestartTest {
    @TempDir
    Path dir;

    @Test
    void aPartyReadsItsHistoryAloneAndAllRememberTheOutsidersCiphertexts() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, 1 << 30)) {
            byte[] ciphertext =
                    SecureAtomicChannel.encrypt("bids", Group.read(dir.resolve("public")), bytes("outsider"));
            var parties = SecureAtomicChannelTest.open(group.start(0, 1, 2));
            parties.get(0).sendCiphertextAsync(ciphertext).get();
            for (int i = 0; i < 30; i++) {
                parties.get(i % 3).sendAsync(bytes("member " + i)).get();
            }
            List<Delivery> order = receive(parties.get(1), 31);
            group.stop(0, 1, 2);

            var alone = SecureAtomicChannelTest.open(group.start(1)).get(0);
            assertThat(receive(alone, 31)).isEqualTo(order);

            var others = SecureAtomicChannelTest.open(group.start(2, 3));
            Channel latecomer = others.get(1);
            others.get(1).sendCiphertext(ciphertext);
            latecomer.send(bytes("new"));
            assertThat(receive(latecomer, 31)).isEqualTo(order);
            assertThat(latecomer.receive()).isEqualTo(bytes("new"));
            assertThat(alone.receive()).isEqualTo(bytes("new"));
        }
    }

    @Test
    void anIdServesOneKindOfChannel() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1, 1 << 30)) {
            new AtomicChannel(group.start(0).get(0), "bids")
                    .sendAsync(bytes("plain"))
                    .get();
            group.stop(0);

            assertThatThrownBy(() -> SecureAtomicChannelTest.open(group.start(0)))
                    .hasMessageEndingWith("as atomic channel");
        }
    }
}
