package org.sintra.testkit.internal.adversary;

import java.util.List;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.atomic.ChannelMessage.Released;
import org.sintra.channel.internal.atomic.ChannelMessage.Reply;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.internal.machine.Scope;
import org.sintra.testkit.internal.world.SimulatedNode;

/** Votes and proposes, but gives its batches and decryption shares to some parties only, and answers no request for them or for anything else. */
final class Withholder extends Tamperer {
    private enum Favoured {
        NOBODY,
        THE_LEADER,
        ALL_BUT_THE_LEADER,
        HALF
    }

    private final Favoured favoured;

    Withholder(SimulatedNode node) {
        super(node);
        favoured = world.pick(List.of(Favoured.values()));
    }

    @Override
    protected List<ChannelMessage> channel(Scope scope, ChannelMessage message) {
        return message instanceof Reply
                        || ((message instanceof Streamed || message instanceof Released) && !isFavoured())
                ? List.of()
                : List.of(message);
    }

    private boolean isFavoured() {
        boolean isLeader = node.channel()
                .filter(machine -> machine.state().rota().leader() == recipient())
                .isPresent();
        return switch (favoured) {
            case NOBODY -> false;
            case THE_LEADER -> isLeader;
            case ALL_BUT_THE_LEADER -> !isLeader;
            case HALF -> isRecipientMisled();
        };
    }
}
