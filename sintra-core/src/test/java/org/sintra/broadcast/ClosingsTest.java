package org.sintra.broadcast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.broadcast.VerifiableConsistentBroadcast.getPayloadFromClosing;
import static org.sintra.broadcast.VerifiableConsistentBroadcast.isValidClosing;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.ClosedException;
import org.sintra.Group;
import org.sintra.LocalGroup;
import org.sintra.Protocol;

class ClosingsTest {
    private static final byte[] PAYLOAD = "pay 10".getBytes(UTF_8);

    private final LocalGroup group = LocalGroup.start(4);
    private final Group keys = group.node(0).group();

    @AfterEach
    void stop() {
        group.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Protocol.MAX_PAYLOAD_BYTES})
    void aClosingCarriesTheSmallestAndTheLargestPayload(int size) throws Exception {
        byte[] payload = new byte[size];
        byte[] closing = closingOf(payload);

        assertThat(isValidClosing(keys, "a.1.2", closing)).isTrue();
        assertThat(getPayloadFromClosing(closing)).isEqualTo(payload);
    }

    @Test
    void aDeliveredClosingCanBeReceivedAtOnceAndPassedOn() throws Exception {
        byte[] closing = closingOf(PAYLOAD);
        var latecomer = new VerifiableConsistentBroadcast(group.node(3), "a.1", 2);

        latecomer.deliverClosing(closing);
        latecomer.deliverClosing(closing);

        assertThat(latecomer.receive(Duration.ZERO)).isEqualTo(PAYLOAD);
        assertThat(isValidClosing(keys, latecomer.getPid(), latecomer.getClosing()))
                .isTrue();
    }

    @Test
    void aClosingIsValidForItsOwnIdOnly() throws Exception {
        byte[] closing = closingOf(PAYLOAD);

        assertThat(List.of("a.1.2", "a.1.1", "a.2", "a.1", "a.1.02", "b.1.2", ".2", ""))
                .filteredOn(pid -> isValidClosing(keys, pid, closing))
                .containsExactly("a.1.2");
        var other = new VerifiableConsistentBroadcast(group.node(3), "b.1", 2);
        assertThatThrownBy(() -> other.deliverClosing(closing)).isInstanceOf(IllegalArgumentException.class);
        assertThat(other.canReceive()).isFalse();
    }

    @Test
    void aClosingIsValidInItsOwnGroupOnly() throws Exception {
        byte[] closing = closingOf(PAYLOAD);

        try (LocalGroup sameSize = LocalGroup.start(4);
                LocalGroup smaller = LocalGroup.start(1)) {
            assertThat(isValidClosing(sameSize.node(0).group(), "a.1.2", closing))
                    .isFalse();
            assertThat(isValidClosing(smaller.node(0).group(), "a.1.2", closing))
                    .isFalse();
        }
    }

    @Test
    void aClosingWithAnyByteChangedMissingOrAddedIsInvalid() throws Exception {
        byte[] closing = closingOf(PAYLOAD);
        Random random = new Random(1);

        for (int i = 0; i < closing.length; i++) {
            byte[] changed = closing.clone();
            changed[i] ^= (byte) (1 << random.nextInt(8));
            assertThat(isValidClosing(keys, "a.1.2", changed))
                    .as("byte %s changed", i)
                    .isFalse();
            assertThat(isValidClosing(keys, "a.1.2", Arrays.copyOf(closing, i)))
                    .as("%s bytes", i)
                    .isFalse();
        }
        assertThat(isValidClosing(keys, "a.1.2", Arrays.copyOf(closing, closing.length + 1)))
                .isFalse();
    }

    @Test
    void bytesOfAnotherFormatHaveNoPayload() {
        assertThatThrownBy(() -> getPayloadFromClosing(new byte[] {2}))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("this is not a closing: its format version is 2, not 1");
    }

    @Test
    void thereIsNoClosingBeforeThePayload() {
        var party = new VerifiableConsistentBroadcast(group.node(0), "a.1", 2);

        assertThatThrownBy(party::getClosing).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void anAbortedBroadcastTakesNoClosing() throws Exception {
        var aborted = new VerifiableConsistentBroadcast(group.node(3), "a.1", 2);
        aborted.abort();
        byte[] closing = closingOf(PAYLOAD);

        assertThatThrownBy(() -> aborted.deliverClosing(closing)).isInstanceOf(ClosedException.class);
    }

    /** Runs the broadcast a.1.2 without party 3. */
    private byte[] closingOf(byte[] payload) throws InterruptedException {
        var parties = group.nodes().subList(0, 3).stream()
                .map(node -> new VerifiableConsistentBroadcast(node, "a.1", 2))
                .toList();
        parties.get(2).send(payload);
        parties.get(0).receive();
        return parties.get(0).getClosing();
    }
}
