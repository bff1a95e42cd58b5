package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.sintra.channel.Channels.PATIENCE;
import static org.sintra.channel.Channels.bytes;
import static org.sintra.channel.Channels.openAt;
import static org.sintra.channel.Channels.receive;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.ClosedException;
import org.sintra.Node;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.internal.wire.Bytes;

class ChannelRestartTest {
    private static final long MIB = 1 << 20;

    @TempDir
    Path dir;

    @Test
    void afterARestartOfAllTheChannelReplaysAndGoesOn() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, 64 * MIB)) {
            var before = openAt(group.start(0, 1, 2, 3));
            for (int i = 0; i < 12; i++) {
                before.get(i % 4).sendAsync(bytes("message " + i)).get();
            }
            List<Delivery> order = receive(before.get(0), 12);
            group.stop(0, 1, 2, 3);

            Channel fromStart = openAt(group.start(0)).get(0);
            assertThat(receive(fromStart, 12)).isEqualTo(order);
            Channel fromSeven = new AtomicChannel(group.start(1).get(0), "test", 7);
            assertThat(receive(fromSeven, 5)).isEqualTo(order.subList(7, 12));

            openAt(group.start(2, 3));
            assertThat(fromSeven.nextSequence(PATIENCE)).isEqualTo(3);
            assertThat(fromSeven.send(bytes("again"))).isEqualTo(3);
            assertThat(fromStart.receiveDelivery(PATIENCE))
                    .isEqualTo(new Delivery(0, 12, 1, 3, false, Bytes.utf8("again")));
        }
    }

    @Test
    void whatWasSentWithoutAQuorumIsDeliveredOnceAfterARestart() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            Channel alone = openAt(group.start(0)).get(0);
            alone.send(bytes("one"));
            alone.send(bytes("two"));
            group.stop(0);

            var parties = openAt(group.start(0, 1, 2, 3));

            assertThat(parties.get(0).nextSequence()).isEqualTo(2);
            parties.get(0).send(bytes("three"));
            assertThat(receive(parties.get(3), 3))
                    .extracting(Delivery::payload)
                    .containsExactly(bytes("one"), bytes("two"), bytes("three"));
        }
    }

    @Test
    void aReaderGetsMoreThanItsMemoryHoldsInOrder() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1, 64 * MIB)) {
            Channel channel = openAt(group.start(0)).get(0);
            int count = 3 * ChannelLimits.UNREAD_BYTES / 2 / 4096;
            for (int i = 0; i < count; i++) {
                channel.send(ByteBuffer.allocate(4096).putInt(i).array());
            }
            channel.closeWait(PATIENCE);

            for (int i = 0; i < count; i++) {
                assertThat(ByteBuffer.wrap(channel.receive(PATIENCE)).getInt()).isEqualTo(i);
            }
            assertThatThrownBy(channel::receive).hasMessageEndingWith("has closed");
        }
    }

    @Test
    void whatIsBeyondTheRetentionIsAGapForALatecomerAndAfterARestart() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            var parties = openAt(group.start(0, 1, 2));
            int count = 24;
            for (int i = 0; i < count; i++) {
                parties.get(0).send(ByteBuffer.allocate(128 << 10).putInt(i).array());
                for (Channel party : parties) {
                    party.receive(PATIENCE);
                }
            }
            assertThatThrownBy(() -> parties.get(0).seek(0)).isInstanceOf(GapException.class);

            assertThat(readAfterGap(openAt(group.start(3)).get(0), count)).isPositive();

            group.stop(1);
            assertThat(readAfterGap(openAt(group.start(1)).get(0), count))
                    .as("1 MiB is 8 messages")
                    .isBetween(7L, 16L);
        }
    }

    @Test
    void aSlowReaderHoldsTheSenderBackUntilItReadsOrCloses() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1, MIB)) {
            Channel channel = openAt(group.start(0)).get(0);
            byte[] message = new byte[256 << 10];
            int sent = Channels.sendUntilHeldBack(channel, message);
            assertThat(sent).isGreaterThan(4);
            assertThat(receive(channel, sent))
                    .last()
                    .extracting(Delivery::position)
                    .isEqualTo(sent - 1L);
            sent += Channels.sendUntilHeldBack(channel, message);

            channel.closeWait(PATIENCE);

            channel.seek(sent - 1);
            assertThat(channel.receiveDelivery(PATIENCE).sequence()).isEqualTo(sent - 1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPartyThatWasDownGetsTheSameEnding(boolean othersRestart) throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            var parties = openAt(group.start(0, 1, 2, 3));
            parties.get(3).sendAsync(bytes("before")).get();
            group.stop(3);
            for (int i = 0; i < 5; i++) {
                parties.get(i % 3).sendAsync(bytes("meanwhile " + i)).get();
            }
            parties.get(0).close();
            parties.get(1).close();
            for (Channel party : parties.subList(0, 3)) {
                party.waitDone(PATIENCE);
            }
            List<Delivery> order = receive(parties.get(0), 6);
            if (othersRestart) {
                group.stop(0, 1, 2);
                for (Channel party : openAt(group.start(0, 1, 2))) {
                    assertEndsAfter(party, order);
                }
            }

            assertEndsAfter(openAt(group.start(3)).get(0), order);
        }
    }

    @Test
    void aPartyThatFindsItsJournalTooOldStopsUntilItRejoins() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            openAt(group.start(0, 1, 2, 3)).get(0).sendAsync(bytes("forgotten")).get();
            group.stop(0);
            try (Stream<Path> entries = Files.list(group.folder(0).resolve("journal"))) {
                for (Path log : entries.filter(Files::isDirectory).toList()) {
                    MoreFiles.deleteRecursively(log, RecursiveDeleteOption.ALLOW_INSECURE);
                }
            }

            Channel forgetful = openAt(group.start(0)).get(0);
            assertThatThrownBy(() -> forgetful.waitDone(PATIENCE))
                    .hasMessageContaining("lacks messages that this party has sent")
                    .hasMessageContaining("sintra rejoin");
            assertThatThrownBy(() -> new AtomicChannel(group.node(0), "another"))
                    .hasMessageStartingWith("the node has stopped");
            group.stop(0);
            assertThatThrownBy(() -> group.start(0)).hasMessageContaining("is stale");
        }
    }

    @Test
    void aVoteToCloseOutlastsARestart() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            var others = openAt(group.start(1, 2, 3));
            openAt(group.start(0)).get(0).close();
            group.stop(0);

            Channel voter = openAt(group.start(0)).get(0);

            assertThatThrownBy(() -> voter.send(bytes("late"))).hasMessageStartingWith("this party has voted to close");
            others.get(0).close();
            assertEndsAfter(voter, List.of());
        }
    }

    @Test
    void anAbortedIdStaysAbortedAndChannelsShareNoIdWithOtherKinds() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1, MIB)) {
            openAt(group.start(0)).get(0).abort();
            new BinaryAgreement(group.node(0), "vote").negotiate(true);
            group.stop(0);

            Node node = group.start(0).get(0);

            assertThatThrownBy(() -> new AtomicChannel(node, "test")).hasMessageEndingWith("was aborted");
            assertThatThrownBy(() -> new BinaryAgreement(node, "test"))
                    .hasMessageEndingWith("this node, for a channel");
            assertThatThrownBy(() -> new AtomicChannel(node, "vote")).hasMessageEndingWith("not for a channel");
        }
    }

    @Test
    void anAbortedChannelGivesUpItsHistoryAndKeepsItsId() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1, 8 * MIB)) {
            Path journal = group.folder(0).resolve("journal");
            Channel channel = openAt(group.start(0)).get(0);
            for (int i = 0; i < 12; i++) {
                channel.sendAsync(new byte[256 << 10]).get();
            }
            assertThat(bytesIn(journal)).isGreaterThan(3 * MIB);

            channel.abort();
            group.stop(0);

            assertThat(bytesIn(journal)).isLessThan(16 << 10);
            Node node = group.start(0).get(0);
            assertThatThrownBy(() -> new AtomicChannel(node, "test")).hasMessageEndingWith("was aborted");
        }
    }

    private static long bytesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    /** Meets a gap, reads all that follows it, and returns how many messages that was. */
    private static long readAfterGap(Channel channel, int end) throws Exception {
        GapException gap = catchThrowableOfType(GapException.class, () -> receive(channel, end));
        assertThat(gap).isNotNull();
        channel.seek(gap.nextAvailable());
        for (long position = gap.nextAvailable(); position < end; position++) {
            assertThat(ByteBuffer.wrap(channel.receive(PATIENCE)).getInt()).isEqualTo(position);
        }
        return end - gap.nextAvailable();
    }

    private static void assertEndsAfter(Channel channel, List<Delivery> order) throws Exception {
        channel.waitDone(PATIENCE);
        assertThat(receive(channel, order.size())).isEqualTo(order);
        assertThatThrownBy(channel::receive).isInstanceOf(ClosedException.class).hasMessageEndingWith("has closed");
    }
}
