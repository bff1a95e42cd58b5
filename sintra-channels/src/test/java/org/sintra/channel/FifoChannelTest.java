package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.sintra.channel.Channels.PATIENCE;
import static org.sintra.channel.Channels.bytes;
import static org.sintra.channel.Channels.receive;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.ClosedException;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.internal.wire.Bytes;

/** The reliable and the consistent channel, over real sockets. */
class FifoChannelTest {
    private static final long MIB = 1 << 20;

    enum Kind {
        RELIABLE,
        CONSISTENT;

        Channel open(Node node, long position) {
            return this == RELIABLE
                    ? new ReliableChannel(node, "test", position)
                    : new ConsistentChannel(node, "test", position);
        }

        List<Channel> openAt(List<Node> nodes) {
            return nodes.stream().map(node -> open(node, 0)).toList();
        }
    }

    @TempDir
    Path dir;

    @ParameterizedTest
    @EnumSource
    void everyPartyGetsEachSendersMessagesInOrder(Kind kind) throws Exception {
        try (LocalGroup group = LocalGroup.start(4)) {
            List<Channel> parties =
                    kind.openAt(IntStream.range(0, 4).mapToObj(group::node).toList());
            int count = 2 * ChannelLimits.WINDOW_BATCHES;
            for (int i = 0; i < count; i++) {
                for (int sender = 0; sender < 4; sender++) {
                    parties.get(sender).send(bytes(sender + " says " + i));
                }
            }

            for (Channel party : parties) {
                long[] next = new long[4];
                for (Delivery delivery : receive(party, 4 * count)) {
                    assertThat(delivery.position())
                            .isEqualTo(Arrays.stream(next).sum());
                    assertThat(delivery.sequence()).isEqualTo(next[delivery.sender()]++);
                    assertThat(delivery.payload()).isEqualTo(bytes(delivery.sender() + " says " + delivery.sequence()));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void afterARestartOfAllEachReplaysItsOwnOrderAndGoesOn(Kind kind) throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            List<Channel> before = kind.openAt(group.start(0, 1, 2, 3));
            for (int i = 0; i < 12; i++) {
                before.get(i % 4).send(bytes("message " + i));
            }
            List<Delivery> first = receive(before.get(0), 12);
            List<Delivery> second = receive(before.get(1), 12);
            group.stop(0, 1, 2, 3);

            Channel fromStart = kind.open(group.start(0).get(0), 0);
            assertThat(receive(fromStart, 12)).isEqualTo(first);
            Channel fromSeven = kind.open(group.start(1).get(0), 7);
            assertThat(receive(fromSeven, 5)).isEqualTo(second.subList(7, 12));

            kind.openAt(group.start(2, 3));
            assertThat(fromSeven.sendAsync(bytes("again")).get()).isEqualTo(3);
            assertThat(fromStart.receiveDelivery(PATIENCE))
                    .isEqualTo(new Delivery(0, 12, 1, 3, false, Bytes.utf8("again")));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPartyThatWasDownGetsTheVotersMessagesFromPartiesThatHaveClosed(Kind kind) throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            List<Channel> parties = kind.openAt(group.start(0, 1, 2));
            for (Channel voter : parties.subList(0, 2)) {
                voter.send(bytes("goodbye"));
                voter.close();
            }
            for (Channel party : parties) {
                party.waitDone(PATIENCE);
            }

            Channel late = kind.open(group.start(3).get(0), 0);
            late.waitDone(PATIENCE);

            assertThat(receive(late, 2)).extracting(Delivery::sender).containsExactlyInAnyOrder(0, 1);
            assertThatThrownBy(late::receive)
                    .isInstanceOf(ClosedException.class)
                    .hasMessageEndingWith("has closed");
        }
    }

    @Test
    void aLatecomerMeetsAGapAndGoesOnWithTheSendersNumbers() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            List<Channel> parties = Kind.RELIABLE.openAt(group.start(0, 1, 2));
            for (int i = 0; i < 24; i++) {
                parties.get(0).send(new byte[128 << 10]);
                for (Channel party : parties) {
                    party.receive(PATIENCE);
                }
            }

            Channel late = Kind.RELIABLE.open(group.start(3).get(0), 0);
            GapException gap = catchThrowableOfType(GapException.class, () -> late.receive(PATIENCE));
            late.seek(gap.nextAvailable());
            parties.get(0).send(bytes("next"));

            assertThat(receive(late, 25 - (int) gap.nextAvailable()))
                    .last()
                    .isEqualTo(new Delivery(0, 24, 0, 24, false, Bytes.utf8("next")));
        }
    }

    @Test
    void aSlowReaderHoldsTheSenderBackUntilItReads() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1, MIB)) {
            Channel channel = Kind.CONSISTENT.open(group.start(0).get(0), 0);

            int sent = Channels.sendUntilHeldBack(channel, new byte[256 << 10]);

            assertThat(sent).isGreaterThan(4);
            assertThat(receive(channel, sent))
                    .last()
                    .extracting(Delivery::sequence)
                    .isEqualTo(sent - 1L);
        }
    }

    @Test
    void aPartyThatHasLostItsJournalOnlyListens() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            List<Channel> parties = Kind.RELIABLE.openAt(group.start(0, 1, 2, 3));
            parties.get(0).sendAsync(bytes("before")).get();
            group.stop(0);
            group.loseJournal(0);

            Channel listener = Kind.RELIABLE.open(group.start(0).get(0), 0);

            assertThatThrownBy(() -> listener.send(bytes("fork")))
                    .isInstanceOf(ClosedException.class)
                    .hasMessageContaining("can only receive");
            assertThat(listener.receive(PATIENCE)).isEqualTo(bytes("before"));
            parties.get(1).send(bytes("after"));
            assertThat(listener.receive(PATIENCE)).isEqualTo(bytes("after"));
        }
    }

    @Test
    void aPartyThatFindsItsJournalTooOldStops() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, MIB)) {
            Kind.CONSISTENT
                    .openAt(group.start(0, 1, 2, 3))
                    .get(0)
                    .sendAsync(bytes("forgotten"))
                    .get();
            group.stop(0);
            try (Stream<Path> entries = Files.list(group.folder(0).resolve("journal"))) {
                for (Path log : entries.filter(Files::isDirectory).toList()) {
                    MoreFiles.deleteRecursively(log, RecursiveDeleteOption.ALLOW_INSECURE);
                }
            }

            Channel forgetful = Kind.CONSISTENT.open(group.start(0).get(0), 0);

            assertThatThrownBy(() -> forgetful.waitDone(PATIENCE))
                    .hasMessageContaining("lacks messages that this party has sent");
        }
    }
}
