package org.sintra.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.service.Estate.FOUNDERS;
import static org.sintra.service.Tally.bytes;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.Group;
import org.sintra.Node;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Channel;
import org.sintra.channel.GapException;

/** A channel that is aborted, closed or one too many holds up no change of membership for good. */
@Timeout(120)
class ChannelsAtAChangeTest {
    private static final List<String> WITHOUT_THE_FIRST = FOUNDERS.subList(1, 4);

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aChannelGoesOnUnlessMoreThanTHaveAbortedIt(int aborters) throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<AtomicChannel> channels = used(estate.start(FOUNDERS), "orders");
            channels.subList(0, aborters).forEach(Channel::abort);

            estate.approve(estate.propose(WITHOUT_THE_FIRST), FOUNDERS);

            AtomicChannel last = channels.get(3);
            if (aborters == 1) {
                last.send(bytes("second"));
                assertThat(last.receive()).isEqualTo(bytes("second"));
            } else {
                assertThatThrownBy(last::receive).isInstanceOf(GapException.class);
                last.waitDone();
            }
        }
    }

    @Test
    void aPartyThatHasMissedAClosingAndAChangeMeetsAGapAndKeepsWhatItHad() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<AtomicChannel> channels =
                    used(estate.start(FOUNDERS), "orders").subList(0, 3);
            estate.stop(List.of("party-3"));
            channels.get(0).sendAsync(bytes("second")).get();
            channels.forEach(Channel::close);
            for (Channel channel : channels) {
                channel.waitDone();
            }
            CompletableFuture<Node> oslo = estate.join("oslo");
            estate.approve(estate.propose(List.of("oslo", "party-1", "party-2", "party-3")), FOUNDERS.subList(0, 3));
            oslo.get();
            estate.start("party-3");
            estate.awaitEpoch("party-3", 1);

            AtomicChannel late = new AtomicChannel(estate.node("party-3"), "orders");

            assertThat(late.receive()).isEqualTo(bytes("first"));
            assertThatThrownBy(late::receive).isInstanceOf(GapException.class);
            late.waitDone();
        }
    }

    @Test
    @Tag("soak")
    void aGroupWithTooManyChannelsGoesOnUntilSomeAreClosed() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<Node> nodes = estate.start(FOUNDERS);
            List<List<AtomicChannel>> channels = new ArrayList<>();
            while (channels.size() <= 200) {
                channels.add(used(nodes, "channel " + channels.size()));
            }
            Path file = estate.propose(WITHOUT_THE_FIRST);
            List<CompletableFuture<Group>> changes = new ArrayList<>();
            for (Node node : nodes) {
                changes.add(node.approve(file));
            }
            estate.awaitReport("party-1", "201 unclosed channels");

            channels.get(0).forEach(Channel::close);

            assertThat(changes.get(1).get().term()).isEqualTo(1);
            channels.get(200).get(1).send(bytes("second"));
            assertThat(channels.get(200).get(2).receive()).isEqualTo(bytes("second"));
        }
    }

    /** Opens a channel on which every party has read one message. */
    private static List<AtomicChannel> used(List<Node> nodes, String id) throws InterruptedException {
        List<AtomicChannel> channels =
                nodes.stream().map(node -> new AtomicChannel(node, id)).toList();
        channels.get(1).send(bytes("first"));
        for (Channel channel : channels) {
            channel.receive();
        }
        return channels;
    }
}
