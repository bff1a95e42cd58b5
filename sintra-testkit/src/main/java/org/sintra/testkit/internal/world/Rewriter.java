package org.sintra.testkit.internal.world;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.fifo.FifoMessage;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.AgreementMessage.Voting;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.ReliableMessage;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.MultiValuedMessage.InAgreement;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.internal.multivalued.MultiValuedMessage.InSet;
import org.sintra.internal.multivalued.Scopes;

/**
 * Walks down through the messages inside a message, and replaces each by any number of others. Each method is given the
 * scope of the machine that the message is for; as it stands, it leaves that level as it is.
 */
public class Rewriter {
    public final List<Contents> rewrite(Contents contents) {
        if (contents.message().isEmpty()) {
            return List.of(contents);
        }
        return map(
                outermost(contents.scope(), contents.message().get()),
                message -> new Contents(contents.envelope(), Optional.of(message)));
    }

    protected List<ReliableMessage> reliable(Scope scope, ReliableMessage message) {
        return List.of(message);
    }

    protected List<ConsistentMessage> consistent(Scope scope, ConsistentMessage message) {
        return List.of(message);
    }

    protected List<BinaryMessage> binary(Scope scope, BinaryMessage message) {
        return List.of(message);
    }

    protected List<AgreementMessage> agreement(Scope scope, AgreementMessage message) {
        return message instanceof Voting voting ? map(binary(scope, voting.message()), Voting::new) : List.of(message);
    }

    protected List<MultiValuedMessage> multiValued(Scope scope, MultiValuedMessage message) {
        if (message instanceof InProposal part) {
            return map(
                    consistent(Scopes.proposal(scope, part.proposer()), part.message()),
                    inner -> new InProposal(part.proposer(), inner));
        }
        if (message instanceof InSet part) {
            return map(
                    consistent(Scopes.set(scope, part.holder()), part.message()),
                    inner -> new InSet(part.holder(), inner));
        }
        if (message instanceof InAgreement part) {
            return map(
                    binary(Scopes.seat(scope, part.seat()), part.message()),
                    inner -> new InAgreement(part.seat(), inner));
        }
        return List.of(message);
    }

    protected List<ChannelMessage> channel(Scope scope, ChannelMessage message) {
        return message instanceof InSlot part
                ? map(
                        multiValued(InSlot.scope(scope, part.slot()), part.message()),
                        inner -> new InSlot(part.slot(), inner))
                : List.of(message);
    }

    protected List<FifoMessage> fifo(Scope scope, FifoMessage message) {
        return List.of(message);
    }

    protected static <A, B> List<B> map(List<A> items, Function<A, B> function) {
        return items.stream().map(function).toList();
    }

    private List<? extends Message> outermost(Scope scope, Message message) {
        if (message instanceof ReliableMessage reliable) {
            return reliable(scope, reliable);
        } else if (message instanceof ConsistentMessage consistent) {
            return consistent(scope, consistent);
        } else if (message instanceof AgreementMessage agreement) {
            return agreement(scope, agreement);
        } else if (message instanceof MultiValuedMessage multiValued) {
            return multiValued(scope, multiValued);
        } else if (message instanceof FifoMessage fifo) {
            return fifo(scope, fifo);
        }
        return channel(scope, (ChannelMessage) message);
    }
}
