package org.sintra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.agreement.ValidatedAgreement;
import org.sintra.broadcast.ConsistentBroadcast;
import org.sintra.broadcast.ReliableBroadcast;
import org.sintra.broadcast.VerifiableConsistentBroadcast;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;

class NodeTest {
    private static final byte[] HELLO = "hello".getBytes(UTF_8);

    @TempDir
    Path dir;

    @Test
    void partiesFromDealtFoldersWorkTogetherWhateverTheStartOrder() throws Exception {
        deal(4);
        try (Node last = open(3)) {
            var early = new VerifiableConsistentBroadcast(last, "news", 3);
            early.send(HELLO);
            assertThat(last.status().hasQuorum()).isFalse();

            try (Node first = open(0);
                    Node second = open(1);
                    Node third = open(2)) {
                var others = Stream.of(first, second, third)
                        .map(node -> new ConsistentBroadcast(node, "news", 3))
                        .toList();
                for (ConsistentBroadcast other : others) {
                    assertThat(other.receive()).isEqualTo(HELLO);
                }
                assertThat(early.receive()).isEqualTo(HELLO);
            }
            Group outsider = Group.read(dir.resolve("public"));
            assertThat(VerifiableConsistentBroadcast.isValidClosing(outsider, "news.3", early.getClosing()))
                    .isTrue();
        }
    }

    @Test
    void aNodeKnowsItsPlaceInItsGroup() throws Exception {
        deal(4);
        try (Node node = open(2)) {
            assertThat(node.index()).isEqualTo(2);
            assertThat(node).hasToString("party-2 of test");
            assertThat(node.group().size()).isEqualTo(4);
            assertThat(node.group().faults()).isEqualTo(1);
            assertThatThrownBy(() -> node.group().partyName(4))
                    .hasMessage("the group's parties are 0 to 3; there is no party 4");
        }
    }

    @Test
    void aPartyHoldsItsFolderUntilItIsClosed() throws Exception {
        deal(1);
        Node running = open(0);
        assertThatThrownBy(() -> open(0))
                .isInstanceOf(IOException.class)
                .hasMessageEndingWith("is already open in this process");

        running.close();

        try (Node again = open(0)) {
            assertThat(new BinaryAgreement(again, "alone").negotiate(true)).isTrue();
        }
    }

    @Test
    void aPortInUseIsNamedAndLeavesTheFolderFree() throws Exception {
        int port = deal(1).get(0);
        try (ServerSocket squatter = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> open(0))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining(":" + squatter.getLocalPort())
                    .hasMessageEndingWith("the port is in use");
        }

        try (Node node = open(0)) {
            assertThat(node.status().hasQuorum()).isTrue();
        }
    }

    @Test
    void aMissingFolderIsNamed() {
        assertThatThrownBy(() -> open(0)).isInstanceOf(IOException.class).hasMessageContaining("party-0");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 65})
    void aLocalGroupHasOneTo64Parties(int parties) {
        assertThatThrownBy(() -> LocalGroup.start(parties)).hasMessage("a group has 1 to 64 parties, not " + parties);
    }

    @Test
    void theStatusFollowsThePeers() {
        try (LocalGroup group = LocalGroup.start(4)) {
            Node node = group.node(0);
            assertThat(node.status()).hasToString("[party-1: linked, party-2: linked, party-3: linked]");

            group.node(3).close();
            awaitUnlinked(node, 3);
            assertThat(node.status().hasQuorum()).isTrue();

            group.node(2).close();
            awaitUnlinked(node, 2);
            assertThat(node.status().hasQuorum()).isFalse();
            assertThat(group.node(2).status().peers())
                    .allMatch(peer -> peer.problem().equals(Optional.of("this node has stopped")));
        }
    }

    @Test
    void aClosedNodeHasNoQuorumEvenInAGroupOfOne() {
        try (LocalGroup group = LocalGroup.start(1)) {
            assertThat(group.node(0).status().hasQuorum()).isTrue();
            group.node(0).close();
            assertThat(group.node(0).status().hasQuorum()).isFalse();
        }
    }

    @Test
    void aPeerThatRunsAnotherKindOfProtocolIsReportedAndCounted() throws Exception {
        try (LocalGroup group = LocalGroup.start(4)) {
            CompletableFuture<Fault> fault = new CompletableFuture<>();
            CompletableFuture<String> thread = new CompletableFuture<>();
            group.node(0).onFault(seen -> {
                thread.complete(Thread.currentThread().getName());
                fault.complete(seen);
            });
            var plain = new BinaryAgreement(group.node(0), "two\nlines");
            new ValidatedAgreement(group.node(2), "two\nlines").propose(true, HELLO, (bit, proof) -> true);

            assertThat(fault.get().party()).isEqualTo(2);
            assertThat(fault.get().partyName()).isEqualTo("party-2");
            assertThat(fault.get().toString())
                    .startsWith("party-2: ")
                    .endsWith("runs it as validated agreement, but this party as binary agreement")
                    .doesNotContain("\n");
            assertThat(thread.get()).isEqualTo("sintra-0-callback");
            assertThat(group.node(0).status().peers())
                    .filteredOn(peer -> peer.faults() > 0)
                    .extracting(NodeStatus.Peer::index)
                    .containsExactly(2);
            assertThat(plain.canDecide()).isFalse();
        }
    }

    @Test
    void closingWakesEveryCallerAndKeepsWhatHadArrived() throws Exception {
        try (LocalGroup group = LocalGroup.start(1)) {
            Node node = group.node(0);
            var decided = new BinaryAgreement(node, "decided");
            assertThat(decided.negotiate(true)).isTrue();
            var open = new BinaryAgreement(node, "open");
            var silent = new ReliableBroadcast(node, "silent", 0);
            List<Blocked> callers = List.of(
                    Blocked.in(open::decide),
                    Blocked.in(() -> open.decide(Duration.ofDays(1))),
                    Blocked.in(silent::receive));
            CompletableFuture<Boolean> future = open.decideAsync();

            node.close();

            callers.forEach(caller -> assertThat(caller.failure())
                    .isInstanceOf(ClosedException.class)
                    .hasMessage("the node is closed"));
            assertThatThrownBy(future::get).hasCauseInstanceOf(ClosedException.class);
            assertThatThrownBy(() -> open.decideAsync().get()).hasCauseInstanceOf(ClosedException.class);
            assertThatThrownBy(() -> open.propose(true)).isInstanceOf(ClosedException.class);
            assertThatThrownBy(() -> silent.send(HELLO)).isInstanceOf(ClosedException.class);
            assertThatThrownBy(() -> new BinaryAgreement(node, "new")).isInstanceOf(ClosedException.class);
            assertThat(decided.decide()).isTrue();
            assertThat(decided.decideAsync().get()).isTrue();
        }
    }

    @Test
    void manyThreadsMayCloseANodeAtOnceAndAgain() throws Exception {
        int closers = 8;
        ExecutorService threads = Executors.newFixedThreadPool(closers);
        try (LocalGroup group = LocalGroup.start(4)) {
            Node node = group.node(0);
            CyclicBarrier together = new CyclicBarrier(closers);
            Callable<Boolean> closer = () -> {
                together.await();
                node.close();
                node.close();
                return node.status().hasQuorum();
            };
            for (Future<Boolean> hasQuorum : threads.invokeAll(Collections.nCopies(closers, closer))) {
                assertThat(hasQuorum.get()).isFalse();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void aCallbackMayCloseItsOwnNode() throws Exception {
        try (LocalGroup group = LocalGroup.start(1)) {
            var vote = new BinaryAgreement(group.node(0), "vote");
            CompletableFuture<String> closer = vote.decideAsync().thenApply(bit -> {
                group.node(0).close();
                return Thread.currentThread().getName();
            });
            // A thread that waits for a future may run its dependents, so this one waits for another.
            CompletableFuture<String> closedBy = new CompletableFuture<>();
            var unused = closer.thenAccept(closedBy::complete);
            vote.propose(true);

            assertThat(closedBy.get()).isEqualTo("sintra-0-callback");
            assertThatThrownBy(() -> new BinaryAgreement(group.node(0), "next")).isInstanceOf(ClosedException.class);
        }
    }

    @Test
    void anInterruptedThreadClosesANodeAndStaysInterrupted() {
        try (LocalGroup group = LocalGroup.start(4)) {
            Thread.currentThread().interrupt();
            group.node(0).close();

            assertThat(Thread.interrupted()).isTrue();
            assertThat(group.node(0).status().peers()).noneMatch(NodeStatus.Peer::isLinked);
        }
    }

    @Test
    void whatIsSentJustBeforeClosingArrives() throws Exception {
        try (LocalGroup group = LocalGroup.start(4)) {
            var parties = group.nodes().stream()
                    .map(node -> new ConsistentBroadcast(node, "will", 0))
                    .toList();
            parties.get(0).send(HELLO);
            group.node(0).close();

            for (ConsistentBroadcast heir : parties.subList(1, 4)) {
                assertThat(heir.receive(Duration.ofMinutes(1))).isEqualTo(HELLO);
            }
        }
    }

    @Test
    void aThousandInstancesShareAFewThreadsThatEndWithTheNode() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (LocalGroup group = LocalGroup.start(4)) {
            List<ReliableBroadcast> senders = new ArrayList<>();
            List<CompletableFuture<byte[]>> received = new ArrayList<>();
            for (int i = 0; i < 1000; i++) {
                for (Node node : group.nodes()) {
                    var party = new ReliableBroadcast(node, "b" + i, 0);
                    received.add(party.receiveAsync());
                    if (node.index() == 0) {
                        senders.add(party);
                    }
                }
            }
            senders.forEach(sender -> sender.send(sender.getPid().getBytes(UTF_8)));
            for (int i = 0; i < received.size(); i++) {
                assertThat(received.get(i).get()).asString(UTF_8).isEqualTo("b" + i / 4 + ".0");
            }
            int protocolCallbackAndDiskThreads = 1 + 2 + 4;
            int workers = Runtime.getRuntime().availableProcessors();
            assertThat(threadsSince(before)).hasSizeBetween(4, 4 * (protocolCallbackAndDiskThreads + workers));
        }
        for (Thread thread : threadsSince(before)) {
            thread.join(Duration.ofSeconds(30).toMillis());
        }
        assertThat(threadsSince(before)).isEmpty();
    }

    private static List<Thread> threadsSince(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .toList();
    }

    private static void awaitUnlinked(Node node, int party) {
        while (node.status().peers().stream().anyMatch(peer -> peer.index() == party && peer.isLinked())) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    private Node open(int party) throws IOException {
        return Node.open(dir.resolve("party-" + party));
    }

    private List<Integer> deal(int parties) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        while (sockets.size() < parties) {
            sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        }
        List<Integer> ports = sockets.stream().map(ServerSocket::getLocalPort).toList();
        KeyFolders.write(dir, Dealer.deal(GroupSpec.loopback("test", ports), new SecureRandom()));
        for (ServerSocket socket : sockets) {
            socket.close();
        }
        return ports;
    }
}
