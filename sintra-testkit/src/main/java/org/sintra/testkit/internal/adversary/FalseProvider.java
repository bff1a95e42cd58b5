package org.sintra.testkit.internal.adversary;

import java.util.List;
import org.sintra.channel.internal.fifo.Attestation;
import org.sintra.channel.internal.fifo.FifoMessage;
import org.sintra.channel.internal.fifo.FifoMessage.Ack;
import org.sintra.channel.internal.fifo.FifoMessage.Certified;
import org.sintra.channel.internal.fifo.FifoMessage.Echo;
import org.sintra.channel.internal.fifo.FifoMessage.Pull;
import org.sintra.channel.internal.fifo.FifoMessage.Reply;
import org.sintra.channel.internal.fifo.FifoMessage.RunEnd;
import org.sintra.channel.internal.fifo.FifoMessage.Status;
import org.sintra.channel.internal.fifo.FifoMessage.Supplied;
import org.sintra.channel.internal.fifo.Mark;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;

/**
 * On a reliable or consistent channel, lies about what it has delivered and pruned, asks for everything, and spoils its
 * replies in one way. More ways at once would hide each other, since a party that is caught is ignored.
 */
final class FalseProvider extends Tamperer {
    private enum Way {
        STALLS,
        SENDS_NO_BATCHES,
        SWAPS_BATCHES,
        INVENTS_A_VOTE_TO_CLOSE,
        SPOILS_SHARES
    }

    private final Way way;

    FalseProvider(SimulatedNode node) {
        super(node);
        way = world.pick(List.of(Way.values()));
    }

    @Override
    protected List<FifoMessage> fifo(Scope scope, FifoMessage message) {
        if (message instanceof Status status) {
            return List.of(
                    new Status(twisted(status.delivered()), twisted(status.pruned()), random.nextBoolean()),
                    new Pull(twisted(status.pruned())));
        } else if (message instanceof Ack) {
            return List.of(new Ack(random.nextBoolean() ? Long.MAX_VALUE : 0));
        }
        return switch (way) {
            case STALLS -> message instanceof Reply ? List.of() : List.of(message);
            case SENDS_NO_BATCHES -> message instanceof Supplied ? List.of() : List.of(message);
            case SWAPS_BATCHES ->
                List.of(message instanceof Supplied supplied ? swapped(scope, supplied.batch()) : message);
            case INVENTS_A_VOTE_TO_CLOSE -> List.of(withFalseVote(message));
            case SPOILS_SHARES ->
                List.of(message instanceof Echo echo ? new Echo(echo.mark(), damaged(echo.share())) : message);
        };
    }

    private List<Long> twisted(List<Long> numbers) {
        return map(numbers, number -> world.pick(List.of(0L, number, number + 1, number + 1000, Long.MAX_VALUE)));
    }

    private FifoMessage swapped(Scope scope, Batch real) {
        return random.nextBoolean()
                ? new Supplied(real)
                : new Supplied(Batch.sign(keyring, scope, real.parent(), List.of(Bytes.utf8("swapped")), false));
    }

    private static FifoMessage withFalseVote(FifoMessage message) {
        if (message instanceof RunEnd end) {
            return new RunEnd(asLast(end.attestation()));
        }
        return message instanceof Certified certified ? new Certified(asLast(certified.attestation())) : message;
    }

    private static Attestation asLast(Attestation real) {
        Mark mark = real.mark();
        return new Attestation(new Mark(mark.lane(), mark.tip(), mark.count(), true), real.certificate());
    }
}
