package org.sintra.testkit.fuzz;

import java.util.List;
import java.util.Optional;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.fifo.FifoMessage;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.Rewriter;

/** Puts a party's real signature on whatever a message says, unless the fuzzer has left the place for it empty. */
final class Signer extends Rewriter {
    private final Keyring keyring;

    Signer(Keyring keyring) {
        this.keyring = keyring;
    }

    /** Nothing if the packet is malformed. */
    Optional<Bytes> sign(Bytes packet) {
        try {
            return Optional.of(
                    rewrite(Contents.decode(packet, Bench.PARTIES)).get(0).encode());
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    @Override
    protected List<ConsistentMessage> consistent(Scope scope, ConsistentMessage message) {
        return List.of(
                message instanceof ConsistentMessage.Echo echo
                        ? new ConsistentMessage.Echo(
                                echo.payload(), share(Closing.echoOf(scope, echo.payload()), echo.share()))
                        : message);
    }

    @Override
    protected List<AgreementMessage> agreement(Scope scope, AgreementMessage message) {
        return message instanceof AgreementMessage.Proposal proposal
                ? List.of(new AgreementMessage.Proposal(
                        proposal.bit(), share(Votes.proposal(scope, proposal.bit()), proposal.share())))
                : super.agreement(scope, message);
    }

    @Override
    protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
        if (message instanceof BinaryMessage.PreVote vote) {
            Bytes share = share(Votes.preVote(scope, vote.round(), vote.bit()), vote.share());
            return List.of(new BinaryMessage.PreVote(vote.round(), vote.bit(), vote.grounds(), share));
        } else if (message instanceof BinaryMessage.MainVote vote) {
            Bytes share = share(Votes.mainVote(scope, vote.round(), vote.bit()), vote.share());
            return List.of(new BinaryMessage.MainVote(vote.round(), vote.bit(), vote.preVotes(), share));
        } else if (message instanceof BinaryMessage.Abstain vote) {
            Bytes share = share(Votes.abstention(scope, vote.round()), vote.share());
            return List.of(new BinaryMessage.Abstain(vote.round(), vote.forFalse(), vote.forTrue(), share));
        } else if (message instanceof BinaryMessage.CoinShare coin) {
            return List.of(new BinaryMessage.CoinShare(
                    coin.round(), share(CoinToss.nameOf(scope, coin.round()), coin.share())));
        }
        return List.of(message);
    }

    @Override
    protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
        return message instanceof MultiValuedMessage.OrderShare coin
                ? List.of(new MultiValuedMessage.OrderShare(share(CoinToss.nameOf(scope, 0), coin.share())))
                : super.multiValued(scope, message);
    }

    @Override
    protected List<ChannelMessage> channel(Scope scope, ChannelMessage message) {
        if (message instanceof ChannelMessage.Streamed streamed) {
            return List.of(new ChannelMessage.Streamed(sign(scope, streamed.batch())));
        } else if (message instanceof ChannelMessage.Supply supply) {
            return List.of(new ChannelMessage.Supply(
                    supply.slot(), supply.errand(), map(supply.batches(), batch -> sign(scope, batch))));
        }
        return super.channel(scope, message);
    }

    @Override
    protected List<FifoMessage> fifo(Scope scope, FifoMessage message) {
        if (message instanceof FifoMessage.Streamed streamed) {
            return List.of(new FifoMessage.Streamed(sign(scope, streamed.batch())));
        } else if (message instanceof FifoMessage.Echo echo) {
            return List.of(new FifoMessage.Echo(echo.mark(), share(echo.mark().echo(scope), echo.share())));
        }
        return List.of(message);
    }

    private Batch sign(Scope channel, Batch batch) {
        return batch.lane() == keyring.self()
                ? Batch.sign(keyring, channel, batch.parent(), batch.content(), batch.votesToClose())
                : batch;
    }

    private Bytes share(Statement statement, Bytes given) {
        if (given.size() == 0) {
            return given;
        }
        return statement.kind() == Statement.Kind.COIN
                ? keyring.releaseCoinShare(statement)
                : keyring.signShare(statement);
    }
}
