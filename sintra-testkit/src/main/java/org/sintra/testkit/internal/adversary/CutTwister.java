package org.sintra.testkit.internal.adversary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelState;
import org.sintra.channel.internal.atomic.Comeback;
import org.sintra.channel.internal.atomic.Cut;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.internal.multivalued.Scopes;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.World;

/** Changes the cuts that it proposes, in the same way for everyone. */
final class CutTwister extends Tamperer {
    /** Makes the cut to propose from the honest one and the states so far, the current one last. */
    @FunctionalInterface
    private interface Twist {
        Cut apply(Cut honest, List<ChannelState> states, Scope channel);
    }

    private final Twist twist;
    private final List<ChannelState> states = new ArrayList<>();
    private final Map<Long, Bytes> proposals = new HashMap<>();

    private CutTwister(SimulatedNode node, Twist twist) {
        super(node);
        this.twist = twist;
    }

    static CutTwister censor(SimulatedNode node) {
        int victim = node.world().pick(node.world().honestNodes()).party();
        return new CutTwister(
                node, (honest, states, channel) -> withTip(honest, victim, states.get(states.size() - 1)));
    }

    /** Takes a lane back to an earlier tip, proposes the decided cut again, names an earlier state, or restarts an honest lane. */
    static CutTwister backslider(SimulatedNode node) {
        World world = node.world();
        return new CutTwister(node, (honest, states, channel) -> switch (world.random()
                .nextInt(5)) {
            case 3 ->
                new Cut(
                        honest.state(),
                        honest.tips(),
                        List.of(comebackOf(world.pick(world.honestNodes()).party(), node, channel)),
                        0,
                        false);
            case 0 -> new Cut(honest.state(), states.get(states.size() - 1).tips(), List.of(), 0, false);
            case 1 ->
                new Cut(
                        world.pick(states).hash(node.keyring().verifier(), channel),
                        honest.tips(),
                        List.of(),
                        0,
                        false);
            case 2 -> new Cut(honest.state(), world.pick(states).tips(), List.of(), 0, false);
            default -> withTip(honest, world.random().nextInt(world.parties()), world.pick(states));
        });
    }

    @Override
    protected List<ChannelMessage> channel(Scope scope, ChannelMessage message) {
        Optional<ChannelState> state = node.channel().map(AtomicMachine::state);
        if (state.isPresent() && !states.contains(state.get())) {
            states.add(state.get());
        }
        if (!(message instanceof InSlot inSlot
                && inSlot.message() instanceof InProposal part
                && part.proposer() == node.party())) {
            return List.of(message);
        }
        if (part.message() instanceof ConsistentMessage.Send send && !states.isEmpty()) {
            Cut honest = Cut.decode(send.payload(), world.parties()).orElseThrow();
            proposals.computeIfAbsent(
                    inSlot.slot(), unused -> twist.apply(honest, states, scope).encode());
        }
        Bytes proposal = proposals.get(inSlot.slot());
        if (proposal == null || part.message() instanceof ConsistentMessage.Final) {
            return List.of(message);
        }
        ConsistentMessage twisted = part.message() instanceof ConsistentMessage.Send
                ? new ConsistentMessage.Send(proposal)
                : echoOf(Scopes.proposal(InSlot.scope(scope, inSlot.slot()), node.party()), proposal);
        return List.of(new InSlot(inSlot.slot(), new InProposal(node.party(), twisted)));
    }

    private static Comeback comebackOf(int victim, SimulatedNode forger, Scope channel) {
        Comeback own = Comeback.sign(forger.keyring(), channel, new Comeback.Life(1, Bytes.utf8("forged")));
        return new Comeback(victim, own.life(), own.signature());
    }

    private static Cut withTip(Cut cut, int lane, ChannelState from) {
        return cut.with(lane, from.tips().get(lane));
    }
}
