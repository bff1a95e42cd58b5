package org.sintra.broadcast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.Blocked;
import org.sintra.LocalGroup;
import org.sintra.Protocol;

class BroadcastTest {
    private static final byte[] HELLO = "hello".getBytes(UTF_8);

    private final LocalGroup group = LocalGroup.start(4);

    @AfterEach
    void stop() {
        group.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Protocol.MAX_PAYLOAD_BYTES})
    void theSmallestAndTheLargestPayloadArriveWhole(int size) throws Exception {
        byte[] payload = new byte[size];
        new Random(1).nextBytes(payload);
        var consistent = group.nodes().stream()
                .map(node -> new ConsistentBroadcast(node, "c", 1))
                .toList();
        var reliable = reliable();

        consistent.get(1).send(payload);
        reliable.get(1).send(payload);

        for (Broadcast party : Iterables.concat(consistent, reliable)) {
            assertThat(party.receive()).isEqualTo(payload);
        }
    }

    @Test
    void aPayloadOverTheLimitIsRefusedAndLeavesTheBroadcastUsable() throws Exception {
        var parties = reliable();
        assertThatThrownBy(() -> parties.get(1).send(new byte[Protocol.MAX_PAYLOAD_BYTES + 1]))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("the message has 1048577 bytes, and the limit is 1048576");

        parties.get(1).send(HELLO);

        assertThat(parties.get(0).receive()).isEqualTo(HELLO);
    }

    @Test
    void onlyTheSenderSendsAndOnlyOnce() {
        var parties = reliable();
        assertThatThrownBy(() -> parties.get(0).send(HELLO))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageStartingWith("only party 1 can send");

        parties.get(1).send(HELLO);

        assertThatThrownBy(() -> parties.get(1).send(HELLO))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageEndingWith("has sent its message");
    }

    @Test
    void receiveReturnsOnceAndNothingElseUsesItUp() throws Exception {
        var parties = reliable();
        Broadcast party = parties.get(0);
        assertThat(party.canReceive()).isFalse();
        assertThatThrownBy(() -> party.receive(Duration.ZERO)).isInstanceOf(TimeoutException.class);
        Blocked caller = Blocked.in(party::receive);
        caller.thread().interrupt();
        assertThat(caller.failure()).isInstanceOf(InterruptedException.class);

        parties.get(1).send(HELLO);

        assertThat(party.receiveAsync().get()).isEqualTo(HELLO);
        assertThat(party.canReceive()).isTrue();
        assertThat(party.receive()).isEqualTo(HELLO);
        assertThat(party.canReceive()).isFalse();
        assertThatThrownBy(party::receive)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageEndingWith("has been received");
    }

    @Test
    void theCallerMayChangeItsArrays() throws Exception {
        var parties = reliable();
        byte[] buffer = HELLO.clone();

        parties.get(1).send(buffer);
        Arrays.fill(buffer, (byte) 0);
        Arrays.fill(parties.get(1).receiveAsync().get(), (byte) 0);

        assertThat(parties.get(1).receive()).isEqualTo(HELLO);
    }

    private List<ReliableBroadcast> reliable() {
        return group.nodes().stream()
                .map(node -> new ReliableBroadcast(node, "r", 1))
                .toList();
    }
}
