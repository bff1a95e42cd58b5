package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.channel.Channels.bytes;
import static org.sintra.channel.Channels.receive;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.ClosedException;
import org.sintra.Group;
import org.sintra.Protocol;
import org.sintra.channel.internal.atomic.Labels;
import org.sintra.channel.internal.lane.CiphertextFormat;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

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
    void aCiphertextThatDoesNotOpenIsSkippedAndPromisesNoMessage() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1, 1 << 30)) {
            PublicGroup keys = KeyFolders.readPublic(dir.resolve("public"));
            Hash label = Labels.ofOutsider(keys.verifier(), new InstanceId("bids").scope(InstanceKind.SECURE_CHANNEL));
            Bytes tooLong = Bytes.wrap(new byte[Protocol.MAX_PAYLOAD_BYTES + 1]);
            var party = SecureAtomicChannelTest.open(group.start(0)).get(0);
            party.send(bytes("first"));
            party.sendCiphertext(
                    CiphertextFormat.encode(keys.encryptor(new SecureRandom()).encrypt(label, tooLong)));
            party.closeWait();

            party.seek(1);

            assertThat(party.canReceive()).isFalse();
            assertThat(party.canReceiveCiphertext()).isFalse();
            assertThatThrownBy(party::receive).isInstanceOf(ClosedException.class);
            party.seek(0);
            assertThat(party.canReceive()).isTrue();
            assertThat(party.receive()).isEqualTo(bytes("first"));
        }
    }

    /** The sample is the ciphertext of "a bid" for the channel "bids", with the keys of its group of one. */
    @Test
    void aStoredCiphertextOpensWithItsStoredKeys() throws Exception {
        Path sample = Path.of("src/test/resources/ciphertext-1");
        Membership member = KeyFolders.readParty(sample);
        Ciphertext stored = CiphertextFormat.decode(Files.readAllBytes(sample.resolve("bid")));
        Decryptor key = member.keyring().decryptor();
        Hash label =
                Labels.ofOutsider(member.group().verifier(), new InstanceId("bids").scope(InstanceKind.SECURE_CHANNEL));

        Decryptor.Header header = key.check(label, stored).orElseThrow();

        assertThat(key.decrypt(key.combine(header, List.of(key.release(List.of(header)))), stored))
                .contains(Bytes.utf8("a bid"));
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
