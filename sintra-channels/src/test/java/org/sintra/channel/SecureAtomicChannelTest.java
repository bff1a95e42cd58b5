package org.sintra.channel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.sintra.channel.Channels.PATIENCE;
import static org.sintra.channel.Channels.bytes;
import static org.sintra.channel.Channels.receive;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.ClosedException;
import org.sintra.Group;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.Protocol;
import org.sintra.channel.internal.lane.CiphertextFormat;
import org.sintra.internal.machine.Ciphertext;

class SecureAtomicChannelTest {
    private final LocalGroup group = LocalGroup.start(4);

    @AfterEach
    void stop() {
        group.close();
    }

    static List<SecureAtomicChannel> open(List<Node> nodes) {
        return nodes.stream().map(node -> new SecureAtomicChannel(node, "bids")).toList();
    }

    private byte[] encrypt(String text) {
        return SecureAtomicChannel.encrypt("bids", group.node(0).group(), bytes(text));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 3})
    void allThatRunDeliverMembersAndOutsidersMessagesInOneOrder(int running) throws Exception {
        group.nodes().subList(running, 4).forEach(Node::close);
        var parties = open(group.nodes().subList(0, running));
        int each = 300;

        for (int i = 0; i < each; i++) {
            for (int sender = 0; sender < running; sender++) {
                SecureAtomicChannel party = parties.get(sender);
                String text = sender + ":" + i;
                assertThat(i % 50 == 7 ? party.sendCiphertext(encrypt(text)) : party.send(bytes(text)))
                        .isEqualTo(i);
            }
        }

        List<Delivery> order = receive(parties.get(0), running * each);
        int[] counts = new int[running];
        for (int position = 0; position < order.size(); position++) {
            Delivery delivery = order.get(position);
            assertThat(delivery.position()).isEqualTo(position);
            assertThat(delivery.isRelayed()).isEqualTo(delivery.sequence() % 50 == 7);
            assertThat(delivery.sequence()).isEqualTo(counts[delivery.sender()]++);
            assertThat(delivery.payload()).isEqualTo(bytes(delivery.sender() + ":" + delivery.sequence()));
        }
        for (Channel other : parties.subList(1, running)) {
            assertThat(receive(other, order.size())).isEqualTo(order);
        }
        parties.get(0).seek(0);
        assertThat(receive(parties.get(0), order.size())).isEqualTo(order);
    }

    @Test
    void messagesOfNoBytesUpToTheLimitArriveWhole() throws Exception {
        var parties = open(group.nodes());
        byte[] largest = new byte[Protocol.MAX_PAYLOAD_BYTES];
        new Random(1).nextBytes(largest);
        Group keys = group.node(0).group();

        for (byte[] message : List.of(new byte[0], largest)) {
            byte[] ciphertext = SecureAtomicChannel.encrypt("bids", keys, message);
            assertThat(ciphertext.length).isLessThanOrEqualTo(SecureAtomicChannel.MAX_CIPHERTEXT_BYTES);
            parties.get(2).send(message);
            parties.get(2).sendCiphertext(ciphertext, PATIENCE);
            for (Channel party : parties) {
                assertThat(party.receive()).isEqualTo(message);
                assertThat(party.receive()).isEqualTo(message);
            }
        }
        assertThatThrownBy(() -> SecureAtomicChannel.encrypt("bids", keys, new byte[largest.length + 1]))
                .hasMessage("the message has 1048577 bytes, and the limit is 1048576");
    }

    @Test
    void aCiphertextThatAllSubmitIsDeliveredOnceAndAnotherOfTheSameMessageAgain() throws Exception {
        var parties = open(group.nodes());
        byte[] ciphertext = encrypt("bid");

        for (SecureAtomicChannel party : parties) {
            assertThat(party.sendCiphertextAsync(ciphertext).get()).isZero();
        }
        parties.get(3).sendCiphertext(encrypt("bid"));

        for (Channel party : parties) {
            assertThat(receive(party, 2))
                    .extracting(Delivery::position, Delivery::sender, Delivery::sequence)
                    .containsExactly(tuple(0L, 0, 0L), tuple(1L, 3, 1L));
        }
    }

    @Test
    void theNextCiphertextCanBeSeenUntilItsMessageIsReceived() throws Exception {
        var parties = open(group.nodes());
        SecureAtomicChannel reader = parties.get(0);
        byte[] ciphertext = encrypt("from outside");
        assertThat(reader.canReceiveCiphertext()).isFalse();
        assertThatThrownBy(() -> reader.receiveCiphertext(Duration.ofMillis(1))).isInstanceOf(TimeoutException.class);

        parties.get(1).sendCiphertext(ciphertext);
        parties.get(1).send(bytes("from inside"));

        assertThat(reader.receiveCiphertext()).isEqualTo(ciphertext);
        assertThat(reader.canReceiveCiphertext()).isTrue();
        assertThat(reader.receiveCiphertext()).isEqualTo(ciphertext);
        assertThat(reader.receive()).isEqualTo(bytes("from outside"));
        byte[] ofBatch = reader.receiveCiphertext();
        assertThat(new String(ofBatch, ISO_8859_1)).doesNotContain("inside");
        assertThatThrownBy(() -> reader.sendCiphertext(ofBatch)).hasMessageContaining("was not made for the channel");
        assertThat(reader.receive()).isEqualTo(bytes("from inside"));
        assertThat(reader.canReceiveCiphertext()).isFalse();

        reader.seek(0);
        assertThat(reader.receiveCiphertext(PATIENCE)).isEqualTo(ciphertext);
    }

    @Test
    void aCiphertextThatIsChangedOrMeantForElsewhereIsRefusedAndUsesUpNothing() throws Exception {
        var parties = open(group.nodes());
        SecureAtomicChannel party = parties.get(0);
        byte[] sound = encrypt("bid 10");
        Ciphertext other = CiphertextFormat.decode(encrypt("bid 11"));
        List<byte[]> misdirected = new ArrayList<>(List.of(
                SecureAtomicChannel.encrypt("other bids", group.node(0).group(), bytes("bid 10")),
                CiphertextFormat.encode(
                        new Ciphertext(CiphertextFormat.decode(sound).header(), other.body()))));
        try (LocalGroup strangers = LocalGroup.start(1)) {
            misdirected.add(
                    SecureAtomicChannel.encrypt("bids", strangers.node(0).group(), bytes("bid 10")));
        }

        for (byte[] ciphertext : misdirected) {
            assertThatThrownBy(() -> party.sendCiphertext(ciphertext))
                    .hasMessage(
                            "the ciphertext was not made for the channel \"bids\" of this group, or has been changed");
        }
        for (int i = 0; i < sound.length; i++) {
            byte[] changed = sound.clone();
            changed[i] ^= 1;
            byte[] cut = Arrays.copyOf(sound, i);
            assertThatThrownBy(() -> party.sendCiphertext(changed)).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> party.sendCiphertextAsync(cut)).hasMessageStartingWith("that is no ciphertext: ");
        }
        byte[] newer = sound.clone();
        newer[8] = 2;
        assertThatThrownBy(() -> party.sendCiphertext(newer)).hasMessageContaining("format version 2");

        assertThat(party.sendCiphertext(sound)).isZero();
        assertThat(parties.get(3).receive()).isEqualTo(bytes("bid 10"));
    }

    @Test
    void itClosesOnlyAfterTheLastMessageIsOpened() throws Exception {
        var parties = open(group.nodes());

        for (Channel party : parties.subList(0, 2)) {
            party.send(bytes("last words"));
            party.close();
        }

        for (SecureAtomicChannel party : parties) {
            party.waitDone(PATIENCE);
            assertThat(receive(party, 2))
                    .allSatisfy(delivery -> assertThat(delivery.payload()).isEqualTo(bytes("last words")));
            assertThatThrownBy(party::receiveCiphertext).isInstanceOf(ClosedException.class);
        }
    }
}
