package org.sintra.testkit.internal.adversary;

import java.util.Optional;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.AgreementMessage.Evidence;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Abstain;
import org.sintra.internal.binary.BinaryMessage.Grounds;
import org.sintra.internal.binary.BinaryMessage.MainVote;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.scenario.ValidatedScenario;
import org.sintra.testkit.internal.world.SeenVote;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Every vote that a Byzantine party can justify in an agreement, from all the shares that anyone has sent. */
record JustifiedVotes(SimulatedNode node, SeenVote in) {
    Optional<BinaryMessage> preVote(int round, boolean bit) {
        return grounds(round, bit)
                .map(grounds -> new PreVote(round, bit, grounds, sign(Votes.preVote(in.scope(), round, bit))));
    }

    Optional<BinaryMessage> mainVote(int round, boolean bit) {
        return certificateOn(Votes.preVote(in.scope(), round, bit))
                .map(preVotes -> new MainVote(round, bit, preVotes, sign(Votes.mainVote(in.scope(), round, bit))));
    }

    Optional<BinaryMessage> abstention(int round) {
        return grounds(round, false)
                .flatMap(forFalse -> grounds(round, true)
                        .map(forTrue ->
                                new Abstain(round, forFalse, forTrue, sign(Votes.abstention(in.scope(), round)))));
    }

    /** A packet with the proof for a bit, if the agreement stands alone. It may be for a bit that is not valid. */
    Optional<Bytes> evidence(boolean bit) {
        if (!(in.contents().message().orElseThrow() instanceof AgreementMessage)) {
            return Optional.empty();
        }
        Optional<Bytes> proof = in.contents().envelope().kind() == InstanceKind.BINARY_AGREEMENT
                ? certificateOn(Votes.proposal(in.scope(), bit))
                : Optional.of(ValidatedScenario.proofOf(bit));
        return proof.map(bytes ->
                in.contents().envelope().around(new Evidence(bit, bytes)).bytes());
    }

    Optional<Bytes> certificateOn(Statement statement) {
        return node.world().ledger().certificateOn(statement);
    }

    private Optional<Grounds> grounds(int round, boolean bit) {
        if (round == 1) {
            return Optional.of(Grounds.NONE);
        }
        return certificateOn(Votes.preVote(in.scope(), round - 1, bit))
                .map(certificate -> new Grounds(false, certificate))
                .or(() -> in.coin(node.world().ledger(), round - 1)
                        .filter(coin -> coin == bit)
                        .flatMap(coin -> certificateOn(Votes.abstention(in.scope(), round - 1)))
                        .map(certificate -> new Grounds(true, certificate)));
    }

    private Bytes sign(Statement statement) {
        return node.keyring().signShare(statement);
    }
}
