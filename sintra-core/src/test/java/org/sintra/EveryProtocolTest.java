package org.sintra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.agreement.ArrayAgreement;
import org.sintra.agreement.ArrayValidator;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.agreement.CandidateOrder;
import org.sintra.agreement.ValidatedAgreement;
import org.sintra.broadcast.Broadcast;
import org.sintra.broadcast.ConsistentBroadcast;
import org.sintra.broadcast.ReliableBroadcast;
import org.sintra.broadcast.VerifiableConsistentBroadcast;
import org.sintra.internal.group.Certificates;

/** Each protocol over real sockets: with all parties, with one down, and with one that comes when all is over. */
class EveryProtocolTest {
    private static final ArrayValidator IS_A_PARTY = value -> value.length == 1 && value[0] >= 0 && value[0] < 4;

    /** Opens the instance at a node and gives it that party's input. */
    private interface Part {
        CompletableFuture<String> play(Node node, String id);
    }

    enum Kind {
        RELIABLE("from 0", (node, id) -> broadcast(new ReliableBroadcast(node, id, 0), node)),
        CONSISTENT("from 0", (node, id) -> broadcast(new ConsistentBroadcast(node, id, 0), node)),
        VERIFIABLE("from 0", (node, id) -> broadcast(new VerifiableConsistentBroadcast(node, id, 0), node)),
        BINARY("true|false", (node, id) -> {
            var agreement = new BinaryAgreement(node, id);
            agreement.propose(node.index() % 2 == 0);
            return agreement.decideAsync().thenApply(String::valueOf);
        }),
        VALIDATED(
                "true by true|false by false",
                (node, id) -> validated(new ValidatedAgreement(node, id), node.index() % 2 == 0)),
        BIASED_TO_TRUE(
                "true by true", (node, id) -> validated(new ValidatedAgreement(node, id, true), node.index() % 2 == 0)),
        BIASED_TO_FALSE(
                "false by false",
                (node, id) -> validated(new ValidatedAgreement(node, id, false), node.index() % 2 != 0)),
        FIXED_ORDER("party [0-3]", (node, id) -> array(node, id, CandidateOrder.FIXED)),
        HASHED_ORDER("party [0-3]", (node, id) -> array(node, id, CandidateOrder.HASHED)),
        COIN_ORDER("party [0-3]", (node, id) -> array(node, id, CandidateOrder.COIN));

        private final String outcomes;

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
        private final Part part;

        Kind(String outcomes, Part part) {
            this.outcomes = outcomes;
            this.part = part;
        }
    }

    private static LocalGroup whole;
    private static LocalGroup oneDown;

    @BeforeAll
    static void start() {
        whole = LocalGroup.start(4);
        oneDown = LocalGroup.start(4);
        oneDown.node(3).close();
    }

    @AfterAll
    static void stop() {
        whole.close();
        oneDown.close();
    }

    @AfterEach
    void nobodyWasBlamed() {
        assertThat(whole.nodes()).flatExtracting(node -> node.status().peers()).allMatch(peer -> peer.faults() == 0);
    }

    @ParameterizedTest
    @EnumSource
    void allPartiesComeToOneOutcome(Kind kind) throws Exception {
        assertThat(outcomeAt(whole.nodes(), kind, "all " + kind)).matches(kind.outcomes);
    }

    @ParameterizedTest
    @EnumSource
    void threeOfFourAreEnough(Kind kind) throws Exception {
        assertThat(outcomeAt(oneDown.nodes().subList(0, 3), kind, "three " + kind))
                .matches(kind.outcomes)
                .isNotEqualTo("party 3");
    }

    @ParameterizedTest
    @EnumSource
    void aLatecomerGetsTheOutcomeOfTheOthers(Kind kind) throws Exception {
        String outcome = outcomeAt(whole.nodes().subList(0, 3), kind, "late " + kind);

        assertThat(outcomeAt(List.of(whole.node(3)), kind, "late " + kind)).isEqualTo(outcome);
    }

    @Test
    void everyProtocolRunsOnRsaCertificates(@TempDir Path dir) throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4, new Certificates.Rsa(2048))) {
            List<Node> nodes = group.start(0, 1, 2, 3);
            for (Kind kind : Kind.values()) {
                String outcome = outcomeAt(nodes.subList(0, 3), kind, kind.name());
                assertThat(outcome).matches(kind.outcomes).isEqualTo(outcomeAt(nodes.subList(3, 4), kind, kind.name()));
            }
            assertThat(nodes).flatExtracting(node -> node.status().peers()).allMatch(peer -> peer.faults() == 0);
        }
    }

    private static String outcomeAt(List<Node> nodes, Kind kind, String id) throws Exception {
        Set<String> outcomes = new HashSet<>();
        for (var outcome : nodes.stream().map(node -> kind.part.play(node, id)).toList()) {
            outcomes.add(outcome.get(1, TimeUnit.MINUTES));
        }
        assertThat(outcomes).hasSize(1);
        return Iterables.getOnlyElement(outcomes);
    }

    private static CompletableFuture<String> broadcast(Broadcast broadcast, Node node) {
        if (node.index() == broadcast.getSender()) {
            broadcast.send(("from " + node.index()).getBytes(UTF_8));
        }
        return broadcast.receiveAsync().thenApply(payload -> new String(payload, UTF_8));
    }

    private static CompletableFuture<String> validated(ValidatedAgreement agreement, boolean bit) {
        agreement.propose(bit, proofOf(bit), (value, proof) -> Arrays.equals(proof, proofOf(value)));
        return agreement.decideAsync().thenApply(decided -> decided + " by " + new String(agreement.getProof(), UTF_8));
    }

    private static byte[] proofOf(boolean bit) {
        return String.valueOf(bit).getBytes(UTF_8);
    }

    private static CompletableFuture<String> array(Node node, String id, CandidateOrder order) {
        var agreement = new ArrayAgreement(node, id, order);
        agreement.propose(new byte[] {(byte) node.index()}, IS_A_PARTY);
        return agreement.decideAsync().thenApply(value -> "party " + value[0]);
    }
}
