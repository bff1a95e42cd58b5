package org.sintra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.sintra.agreement.ArrayAgreement;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.agreement.CandidateOrder;
import org.sintra.agreement.ValidatedAgreement;
import org.sintra.broadcast.Broadcast;
import org.sintra.broadcast.ConsistentBroadcast;
import org.sintra.broadcast.ReliableBroadcast;
import org.sintra.broadcast.VerifiableConsistentBroadcast;

/** A party's part in a one-shot instance of any kind, whose input and outcome are one bit. Party 0 is every sender. */
record Part(Protocol protocol, Consumer<Boolean> input, CompletableFuture<Boolean> outcome) {
    static final List<Function<Node, Part>> KINDS = List.of(
            node -> of(node, new ReliableBroadcast(node, "reliable", 0)),
            node -> of(node, new ConsistentBroadcast(node, "consistent", 0)),
            node -> of(node, new VerifiableConsistentBroadcast(node, "verifiable", 0)),
            node -> of(new BinaryAgreement(node, "binary")),
            node -> of(new ValidatedAgreement(node, "validated")),
            node -> of(new ValidatedAgreement(node, "biased", false)),
            node -> of(new ArrayAgreement(node, "array")),
            node -> of(new ArrayAgreement(node, "fixed order", CandidateOrder.FIXED)));

    static List<Part> ofEveryKind(List<Node> nodes) {
        return nodes.stream()
                .flatMap(node -> KINDS.stream().map(kind -> kind.apply(node)))
                .toList();
    }

    static List<Part> ofEveryKind(List<Node> nodes, boolean input) {
        List<Part> parts = ofEveryKind(nodes);
        parts.forEach(part -> part.input.accept(input));
        return parts;
    }

    private static Part of(Node node, Broadcast broadcast) {
        Consumer<Boolean> input = node.index() == 0 ? bit -> broadcast.send(bytes(bit)) : bit -> {};
        return new Part(broadcast, input, broadcast.receiveAsync().thenApply(Part::bit));
    }

    private static Part of(BinaryAgreement agreement) {
        return new Part(agreement, agreement::propose, agreement.decideAsync());
    }

    private static Part of(ValidatedAgreement agreement) {
        return new Part(
                agreement,
                bit -> agreement.propose(bit, bytes(bit), (value, proof) -> value == bit(proof)),
                agreement.decideAsync().thenApply(decided -> {
                    assertThat(agreement.getProof()).isEqualTo(bytes(decided));
                    return decided;
                }));
    }

    private static Part of(ArrayAgreement agreement) {
        return new Part(
                agreement,
                bit -> agreement.propose(bytes(bit), value -> true),
                agreement.decideAsync().thenApply(Part::bit));
    }

    private static byte[] bytes(boolean bit) {
        return String.valueOf(bit).getBytes(UTF_8);
    }

    private static boolean bit(byte[] bytes) {
        return Arrays.equals(bytes, bytes(true));
    }
}
