package org.sintra.testkit.internal.adversary;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Abstain;
import org.sintra.internal.binary.BinaryMessage.Decide;
import org.sintra.internal.binary.BinaryMessage.Grounds;
import org.sintra.internal.binary.BinaryMessage.MainVote;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.Verdict;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.MultiValuedMessage.Ballot;
import org.sintra.internal.multivalued.MultiValuedMessage.InSet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.testkit.internal.world.SeenVote;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Casts properly signed votes that nothing justifies, and passes real certificates off as decisions. */
final class UnjustifiedVoter extends Tamperer {

    UnjustifiedVoter(SimulatedNode node) {
        super(node);
    }

    @Override
    protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
        if (message instanceof Ballot ballot && random.nextBoolean()) {
            return List.of(new Ballot(ballot.candidate(), !ballot.isYes()));
        }

        if (message instanceof InSet part
                && part.message() instanceof ConsistentMessage.Send
                && random.nextInt(8) == 0) {
            return List.of(new InSet(
                    part.holder(),
                    new ConsistentMessage.Send(
                            PartySet.EMPTY.write(new Encoder()).toBytes())));
        }
        return super.multiValued(scope, message);
    }

    @Override
    protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
        JustifiedVotes votes = new JustifiedVotes(node, new SeenVote(contents(), scope, message));
        // A party that is caught is ignored from then on, so the lie must not always be the first vote.
        if (random.nextInt(3) > 0) {
            return List.of(message);
        }
        if (message instanceof PreVote vote) {
            return List.of(
                    random.nextBoolean()
                            ? flipped(votes, vote)
                            : falseDecision(votes, Math.max(1, vote.round() - 1))
                                    .orElse(vote));
        }
        if (message instanceof MainVote vote) {
            Grounds grounds = vote.round() == 1 ? Grounds.NONE : new Grounds(random.nextBoolean(), vote.preVotes());
            return List.of(world.pick(List.of(
                    mainVote(scope, vote.round(), !vote.bit(), vote.preVotes()),
                    new Abstain(
                            vote.round(), grounds, grounds, keyring.signShare(Votes.abstention(scope, vote.round()))),
                    falseDecision(votes, vote.round()).orElse(vote))));
        }
        if (message instanceof Abstain vote) {
            return List.of(falseDecision(votes, vote.round())
                    .orElse(mainVote(
                            scope,
                            vote.round(),
                            random.nextBoolean(),
                            vote.forTrue().certificate())));
        }
        return List.of(message);
    }

    /** The other bit on the same grounds, or on real abstentions and against their coin. */
    private BinaryMessage flipped(JustifiedVotes votes, PreVote vote) {
        Scope scope = votes.in().scope();
        Grounds grounds = votes.certificateOn(Votes.abstention(scope, vote.round() - 1))
                .map(abstentions -> new Grounds(true, abstentions))
                .orElse(vote.grounds());
        return new PreVote(
                vote.round(), !vote.bit(), grounds, keyring.signShare(Votes.preVote(scope, vote.round(), !vote.bit())));
    }

    private BinaryMessage mainVote(Scope scope, int round, boolean bit, Bytes preVotes) {
        return new MainVote(round, bit, preVotes, keyring.signShare(Votes.mainVote(scope, round, bit)));
    }

    /** Pre-votes as a decision: by the shortcut, whatever the bit and the round, or in place of main-votes. */
    private Optional<BinaryMessage> falseDecision(JustifiedVotes votes, int round) {
        return Stream.of(false, true)
                .flatMap(bit -> votes
                        .certificateOn(Votes.preVote(votes.in().scope(), round, bit))
                        .<BinaryMessage>map(
                                preVotes -> new Decide(new Verdict(bit, round, random.nextInt(4) > 0, preVotes)))
                        .stream())
                .findFirst();
    }
}
