package org.sintra.testkit.internal.adversary;

import java.util.List;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.atomic.ChannelMessage.Released;
import org.sintra.channel.internal.atomic.Unsealing;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.AgreementMessage.Proposal;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Abstain;
import org.sintra.internal.binary.BinaryMessage.CoinShare;
import org.sintra.internal.binary.BinaryMessage.MainVote;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.MultiValuedMessage.OrderShare;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;

/**
 * Sends bad shares: damaged ones, and real ones of something else. It spoils one kind in a run, since it is ignored once
 * it is caught. A bad coin share goes out with the pre-vote, so that it comes before every good one.
 */
final class ShareSpoiler extends Tamperer {
    private final Statement.Kind target;

    ShareSpoiler(SimulatedNode node) {
        super(node);
        target = world.pick(List.of(
                Statement.Kind.ECHO,
                Statement.Kind.PROPOSAL,
                Statement.Kind.PRE_VOTE,
                Statement.Kind.MAIN_VOTE,
                Statement.Kind.COIN,
                Statement.Kind.COIN));
    }

    @Override
    protected List<ConsistentMessage> consistent(Scope scope, ConsistentMessage message) {
        return message instanceof ConsistentMessage.Echo echo
                ? List.of(new ConsistentMessage.Echo(echo.payload(), spoil(Statement.Kind.ECHO, scope, echo.share())))
                : List.of(message);
    }

    @Override
    protected List<AgreementMessage> agreement(Scope scope, AgreementMessage message) {
        return message instanceof Proposal proposal
                ? List.of(new Proposal(proposal.bit(), spoil(Statement.Kind.PROPOSAL, scope, proposal.share())))
                : super.agreement(scope, message);
    }

    @Override
    protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
        if (target == Statement.Kind.COIN && message instanceof MultiValuedMessage.InSet) {
            return List.of(new OrderShare(badCoinShare(scope, 0)), message);
        }
        return super.multiValued(scope, message);
    }

    @Override
    protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
        if (message instanceof PreVote vote) {
            return target == Statement.Kind.COIN
                    ? List.of(vote, new CoinShare(vote.round(), badCoinShare(scope, vote.round())))
                    : List.of(new PreVote(
                            vote.round(),
                            vote.bit(),
                            vote.grounds(),
                            spoil(Statement.Kind.PRE_VOTE, scope, vote.share())));
        }
        if (message instanceof MainVote vote) {
            return List.of(new MainVote(
                    vote.round(), vote.bit(), vote.preVotes(), spoil(Statement.Kind.MAIN_VOTE, scope, vote.share())));
        }
        if (message instanceof Abstain vote) {
            return List.of(new Abstain(
                    vote.round(),
                    vote.forFalse(),
                    vote.forTrue(),
                    spoil(Statement.Kind.MAIN_VOTE, scope, vote.share())));
        }
        return List.of(message);
    }

    @Override
    protected List<ChannelMessage> channel(Scope scope, ChannelMessage message) {
        if (!(message instanceof Released released)) {
            return super.channel(scope, message);
        }
        Bytes real = released.share().bytes();
        return List.of(
                switch (random.nextInt(3)) {
                    case 0 -> new Released(released.slot(), new Unsealing.Share(node.party(), damaged(real)));
                    case 1 -> new Released(released.slot(), new Unsealing.Share(random.nextInt(world.parties()), real));
                    default -> new Released(released.slot() + 1, released.share());
                });
    }

    private Bytes spoil(Statement.Kind kind, Scope scope, Bytes share) {
        if (kind != target) {
            return share;
        }
        return random.nextBoolean()
                ? damaged(share)
                : keyring.signShare(new Statement(scope.child("elsewhere", 0), kind, 0, Bytes.EMPTY));
    }

    private Bytes badCoinShare(Scope scope, int number) {
        Bytes ofAnotherCoin = keyring.releaseCoinShare(CoinToss.nameOf(scope.child("elsewhere", 0), 1));
        return isRecipientMisled() ? ofAnotherCoin : damaged(keyring.releaseCoinShare(CoinToss.nameOf(scope, number)));
    }
}
