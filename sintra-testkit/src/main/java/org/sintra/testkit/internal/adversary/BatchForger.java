package org.sintra.testkit.internal.adversary;

import java.util.List;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.atomic.ChannelMessage.Errand;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.atomic.Cut;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Makes up a batch in an honest party's lane, proposes it and supplies it, or streams it. */
final class BatchForger extends Tamperer {
    private final int victim;
    private final boolean streamsIt;

    BatchForger(SimulatedNode node) {
        super(node);
        victim = world.pick(world.honestNodes()).party();
        streamsIt = random.nextInt(4) == 0;
    }

    @Override
    protected List<ChannelMessage> channel(Scope scope, ChannelMessage message) {
        if (node.channel().isEmpty()
                || !(message instanceof InSlot inSlot
                        && inSlot.message() instanceof InProposal part
                        && part.message() instanceof ConsistentMessage.Send send)) {
            return List.of(message);
        }
        Batch forged = forge(scope, node.channel().get().state().tips().get(victim));
        if (streamsIt) {
            return List.of(new Streamed(forged), message);
        }
        Cut cut = Cut.decode(send.payload(), world.parties()).orElseThrow().with(victim, forged.tip());
        Link link = new Link(recipient(), Traffic.VOTES);
        // On the connection for votes, it is sure to come after the proposal that makes the recipient look for it.
        Bytes supply = contents()
                .envelope()
                .around(new Supply(inSlot.slot(), Errand.PROPOSAL, List.of(forged)))
                .bytes();
        node.after(0, () -> node.inject(link, supply));
        return List.of(
                new InSlot(inSlot.slot(), new InProposal(node.party(), new ConsistentMessage.Send(cut.encode()))));
    }

    /** Signs a batch of its own lane, and changes the lane's number, which is the first byte. */
    private Batch forge(Scope channel, Tip parent) {
        Encoder out = new Encoder();
        Batch.sign(keyring, channel, parent, madeUp("forged"), true).write(out);
        byte[] bytes = out.toBytes().toArray();
        bytes[0] = (byte) victim;
        try {
            return Decoder.decode(Bytes.wrap(bytes), in -> Batch.read(in, world.parties()));
        } catch (MalformedException e) {
            throw new IllegalStateException("the format of a batch has changed", e);
        }
    }
}
