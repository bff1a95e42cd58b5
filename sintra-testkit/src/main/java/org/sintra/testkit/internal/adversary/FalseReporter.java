package org.sintra.testkit.internal.adversary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.atomic.ChannelMessage.Checkpoint;
import org.sintra.channel.internal.atomic.ChannelMessage.Errand;
import org.sintra.channel.internal.atomic.ChannelMessage.Fetch;
import org.sintra.channel.internal.atomic.ChannelMessage.FetchShares;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.More;
import org.sintra.channel.internal.atomic.ChannelMessage.Pull;
import org.sintra.channel.internal.atomic.ChannelMessage.Relayed;
import org.sintra.channel.internal.atomic.ChannelMessage.Replay;
import org.sintra.channel.internal.atomic.ChannelMessage.Status;
import org.sintra.channel.internal.atomic.ChannelMessage.Supply;
import org.sintra.channel.internal.atomic.ChannelState;
import org.sintra.channel.internal.atomic.Comeback;
import org.sintra.channel.internal.atomic.Trail.Stretch;
import org.sintra.channel.internal.atomic.Unsealing;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.MultiValuedMessage.Decided;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.world.SimulatedNode;

/**
 * Claims to be far ahead and to keep nothing, offers checkpoints that are false or that nobody needs, supplies batches
 * of its own making, and asks for the whole past with every status.
 */
final class FalseReporter extends Tamperer {
    private final Map<Long, ChannelState> states = new HashMap<>();
    private Optional<Checkpoint> latest = Optional.empty();

    FalseReporter(SimulatedNode node) {
        super(node);
    }

    @Override
    protected List<ChannelMessage> channel(Scope scope, ChannelMessage message) {
        node.channel().map(AtomicMachine::state).ifPresent(state -> states.put(state.slot(), state));
        if (message instanceof InSlot part && part.message() instanceof Decided decided) {
            remember(part.slot(), decided.decision());
        } else if (message instanceof Replay replay) {
            remember(replay.slot(), replay.decision());
            return List.of(new Replay(replay.slot() + random.nextInt(2), replay.decision()), new More(replay.slot()));
        } else if (message instanceof Checkpoint checkpoint) {
            return List.of(falsify(checkpoint));
        } else if (message instanceof Supply supply) {
            Batch made = Batch.sign(keyring, scope, supply.batches().get(0).parent(), madeUp("made up"), false);
            return List.of(new Supply(supply.slot(), supply.errand(), List.of(made)));
        } else if (message instanceof Relayed relayed) {
            Unsealing.Share share = relayed.share();
            return List.of(new Relayed(
                    relayed.slot(), relayed.isInReplay(), new Unsealing.Share(share.party(), damaged(share.bytes()))));
        } else if (message instanceof Status status) {
            return liesAround(status);
        }
        return List.of(message);
    }

    private List<ChannelMessage> liesAround(Status status) {
        long slot = status.slot() + random.nextInt(3) * 500L;
        List<Tip> tips = map(
                status.tips(),
                tip -> random.nextBoolean()
                        ? tip
                        : new Tip(
                                tip.number() + random.nextInt(3),
                                Hash.of(tip.hash().bytes())));
        int lane = random.nextInt(world.parties());
        List<ChannelMessage> lies = new ArrayList<>(List.of(
                new Status(slot, slot, slot, tips),
                new Pull(0, Collections.nCopies(world.parties(), 0L)),
                new Fetch(
                        slot,
                        world.pick(List.of(Errand.PROPOSAL, Errand.TIP)),
                        lane,
                        status.tips().get(lane),
                        0)));
        if (contents().envelope().kind() == InstanceKind.SECURE_CHANNEL) {
            lies.add(new FetchShares(Math.max(0, status.slot() - random.nextInt(3))));
        }
        latest.map(real -> random.nextBoolean() ? real : falsify(real)).ifPresent(lies::add);
        Comeback own = Comeback.sign(keyring, contents().scope(), new Comeback.Life(1, Bytes.utf8("any")));
        if (random.nextInt(16) == 0) {
            lies.add(new ChannelMessage.Returning(own));
        } else if (random.nextInt(16) == 0) {
            lies.add(new ChannelMessage.Returning(new Comeback(lane, own.life(), own.signature())));
        }
        return lies;
    }

    private void remember(long slot, UncheckedDecision decision) {
        Optional.ofNullable(states.get(slot))
                .ifPresent(state -> latest = Optional.of(new Checkpoint(state, decision, Stretch.EMPTY)));
    }

    private Checkpoint falsify(Checkpoint real) {
        ChannelState state = real.state();
        Stretch window = real.window();
        if (!window.ids().isEmpty() && random.nextBoolean()) {
            return new Checkpoint(
                    state, real.decision(), new Stretch(window.start(), map(window.ids(), id -> Hash.of(id.bytes()))));
        }
        List<Long> counts = map(state.counts(), count -> count + 1);
        return new Checkpoint(
                new ChannelState(
                        state.term(),
                        state.epoch(),
                        state.isLast(),
                        state.slot(),
                        state.position(),
                        state.tips(),
                        counts,
                        state.rota(),
                        state.closeVotes(),
                        state.lives(),
                        state.outsiders()),
                real.decision(),
                window);
    }
}
