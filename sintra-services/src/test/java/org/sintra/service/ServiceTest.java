package org.sintra.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.ClosedException;
import org.sintra.LocalGroup;

/** Real nodes and clients in one process, with nothing on disk. */
class ServiceTest {
    private static final byte[] ADD_ONE = Tally.bytes("add 1");

    private final LocalGroup group = LocalGroup.start(4);
    private final Client client = Client.open(group, "tally");

    @AfterEach
    void stop() {
        client.close();
        group.close();
    }

    private List<ReplicatedService> start(boolean isSecure, Supplier<StateMachine> machines) {
        return group.nodes().stream()
                .map(node -> isSecure
                        ? ReplicatedService.startSecure(node, "tally", machines.get())
                        : ReplicatedService.start(node, "tally", machines.get()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void commandsAreAppliedOnceEachInTheOrderOfTheCallsWhileAPartyDies(boolean isSecure) throws Exception {
        start(isSecure, Tally::new);
        List<CompletableFuture<byte[]>> results = new ArrayList<>();

        for (int i = 0; i < 10_000; i++) {
            results.add(client.invokeAsync(ADD_ONE));
            if (i == 5000) {
                group.node(2).close();
            }
        }

        assertThat(results.stream().map(result -> Tally.number(result.join())))
                .containsExactlyElementsOf(
                        LongStream.rangeClosed(1, 10_000).boxed().toList());
        assertThat(Tally.number(client.query(new byte[0]))).isEqualTo(10_000);
        assertThat(Tally.number(client.queryPossiblyStale(new byte[0]))).isEqualTo(10_000);
        assertThat(client.invoke(Tally.bytes("whoami"))).isEqualTo(Tally.bytes("client"));
    }

    @Test
    void aFailureOfTheMachineIsTheSameEverywhereAndItsChangesStay() throws Exception {
        var replicas = start(false, Tally::new);

        for (int i = 0; i < 50; i++) {
            assertThatThrownBy(() -> client.invoke(Tally.bytes("nonsense")))
                    .isInstanceOf(RequestFailedException.class)
                    .hasMessage("the state machine threw java.lang.UnsupportedOperationException");
        }
        assertThatThrownBy(() -> client.invoke(Tally.bytes("parse")))
                .hasMessageEndingWith("threw java.io.UncheckedIOException");
        assertThatThrownBy(() -> client.invoke(Tally.bytes("checked")))
                .hasMessageEndingWith("concurrent.TimeoutException");
        assertThatThrownBy(() -> client.invoke(Tally.bytes("null"))).hasMessage("the state machine returned null");
        assertThatThrownBy(() -> client.invoke(Tally.bytes("blob 1024001")))
                .hasMessage("the state machine returned 1024001 bytes, and the limit is 1024000");
        assertThatThrownBy(() -> client.invoke(new byte[Client.MAX_PAYLOAD_BYTES + 1]))
                .hasMessage("the command has 1024001 bytes, and the limit is 1024000");

        assertThat(Tally.number(client.invoke(ADD_ONE))).isEqualTo(50_002);
        assertThat(replicas).noneMatch(replica -> replica.whenStopped().isDone());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLargestCommandsAndResultsPassAlthoughTheyOverfillASession(boolean isSecure) throws Exception {
        start(isSecure, Tally::new);
        byte[] largest = Tally.bytes(Strings.padEnd("add 0 ", Client.MAX_PAYLOAD_BYTES, 'x'));

        assertThat(Tally.number(client.invoke(largest))).isZero();
        var blobs = IntStream.range(0, 20)
                .mapToObj(i -> client.invokeAsync(Tally.bytes("blob " + Client.MAX_PAYLOAD_BYTES)))
                .toList();

        for (int i = 0; i < blobs.size(); i++) {
            assertThat(blobs.get(i).get()).hasSize(Client.MAX_PAYLOAD_BYTES).startsWith(Tally.bytes(i + 1 + " "));
        }
    }

    @Test
    void aTicketsCommandIsAppliedOnceWhoeverSendsIt() throws Exception {
        start(false, Tally::new);
        Duration patience = Duration.ofMinutes(1);
        Ticket ticket = client.newTicket(patience);

        var twice = List.of(client.invokeAsync(ticket, ADD_ONE), client.invokeAsync(ticket, ADD_ONE, patience));
        assertThat(twice)
                .allSatisfy(result -> assertThat(Tally.number(result.get())).isEqualTo(1));
        try (Client other = Client.open(group, "tally");
                Client stranger = Client.open(group, "another")) {
            assertThat(Tally.number(other.invoke(ADD_ONE))).isEqualTo(2);
            assertThat(Tally.number(other.invoke(Ticket.parse(ticket.toString()), ADD_ONE)))
                    .isEqualTo(1);
            assertThatThrownBy(() -> stranger.invoke(ticket, ADD_ONE, patience))
                    .hasMessage("the ticket is not one of the service \"another\"");
        }

        assertThat(Tally.number(client.query(new byte[0]))).isEqualTo(2);
        client.close();
        assertThatThrownBy(() -> client.invoke(ticket, ADD_ONE, patience)).isInstanceOf(OutcomeUnknownException.class);
        assertThatThrownBy(() -> client.invokeAsync(ticket, ADD_ONE, patience).get())
                .hasCauseInstanceOf(OutcomeUnknownException.class);
    }

    @Test
    void aCallerCanTellNotAppliedFromUnknown() throws Exception {
        assertThatThrownBy(() -> client.invoke(ADD_ONE, Duration.ofMillis(50)))
                .isInstanceOf(NotAppliedException.class)
                .hasMessageContainingAll("could not reach party-0 at 127.0.0.1:", "party-3");
        CountDownLatch arrived = new CountDownLatch(1);
        Semaphore release = new Semaphore(0);
        start(false, () -> new Tally() {
            @Override
            public byte[] query(byte[] query) {
                arrived.countDown();
                release.acquireUninterruptibly();
                return super.query(query);
            }
        });

        CompletableFuture<byte[]> held = client.queryAsync(new byte[0]);
        arrived.await();
        client.close();
        release.release(4);

        assertThatThrownBy(held::get).hasCauseInstanceOf(OutcomeUnknownException.class);
        assertThatThrownBy(() -> client.invoke(ADD_ONE)).isInstanceOf(NotAppliedException.class);
        try (Client next = Client.open(group, "tally")) {
            assertThat(Tally.number(next.invoke(ADD_ONE))).isEqualTo(1);
        }
    }

    @Test
    void aReplicaWhoseStateDiffersStopsAndSaysSo() throws Exception {
        Tally odd = new Tally();
        odd.apply(ADD_ONE);
        Iterator<Tally> machines =
                List.of(new Tally(), odd, new Tally(), new Tally()).iterator();
        var replicas = start(false, machines::next);
        CompletableFuture<String> stopped = replicas.get(1).whenStopped();

        for (long expected = 1; !stopped.isDone(); expected++) {
            assertThat(Tally.number(client.invoke(ADD_ONE))).isEqualTo(expected);
        }

        assertThat(stopped.get()).contains("differs from that of 2 other parties", "not deterministic");
        assertThat(client.invoke(ADD_ONE)).isNotEmpty();
    }

    @Test
    void replicasThatAllDifferAllStop() throws Exception {
        AtomicInteger count = new AtomicInteger();
        var replicas = start(false, () -> new Tally() {
            final int salt = count.incrementAndGet();

            @Override
            public void writeSnapshot(OutputStream out) throws IOException {
                out.write(salt);
            }
        });

        var unused = client.invokeAsync(Tally.bytes(Strings.padEnd("add 1 ", 20_000, 'x')));

        for (ReplicatedService replica : replicas) {
            assertThat(replica.whenStopped().get()).contains("differs from that of 3 other parties");
        }
    }

    @Test
    void aReplicaStopsWithItsNodeOrOnItsOwnTrouble() throws Exception {
        var replicas = start(false, Tally::new);
        assertThatThrownBy(() -> ReplicatedService.start(group.node(0), "tally", new Tally()))
                .hasMessage("the service \"tally\" has been started on this node");

        group.node(0).close();
        var unused = client.invokeAsync(Tally.bytes("disk"));

        assertThat(replicas.get(0).whenStopped().get()).endsWith("the node is closed");
        assertThat(replicas.get(1).whenStopped().get()).contains("the disk is gone");
        assertThatThrownBy(() -> replicas.get(1).revoke("client").get()).hasCauseInstanceOf(ClosedException.class);
        replicas.forEach(replica -> replica.whenStopped().join());
        try (Client late = Client.open(group, "tally")) {
            assertThatThrownBy(() -> late.invoke(ADD_ONE, Duration.ofSeconds(2)))
                    .isInstanceOf(NotAppliedException.class)
                    .hasMessageContaining("could not reach");
        }
    }

    @Test
    void aClientIsRevokedByTheSecondVote() throws Exception {
        var replicas = start(false, Tally::new);

        assertThat(replicas.get(0).revoke("client").get()).isFalse();
        assertThat(replicas.get(0).revoke("client").get()).isFalse();
        assertThat(client.invoke(ADD_ONE)).isNotEmpty();
        assertThat(replicas.get(1).revoke("client").get()).isTrue();

        assertThat(replicas.get(1).clients()).isEmpty();
        assertThatThrownBy(() -> client.invoke(ADD_ONE)).hasMessageEndingWith("does not admit this client");
    }
}
