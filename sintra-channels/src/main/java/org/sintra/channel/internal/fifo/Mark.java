package org.sintra.channel.internal.fifo;

import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * What an echo vouches for: a tip, and what a party must know to go on from there without the batches before it.
 *
 * @param count how many messages the lane has up to there
 * @param isLast whether the batch at the tip votes to close
 */
public record Mark(int lane, Tip tip, long count, boolean isLast) {
    public static Mark origin(Verifier verifier, Scope channel, int lane) {
        return new Mark(lane, Tip.origin(verifier, channel, lane), 0, false);
    }

    static Mark read(Decoder in, int parties) throws MalformedException {
        return new Mark(in.number(parties - 1), Tip.read(in), in.number(), in.flag());
    }

    Encoder write(Encoder out) {
        return tip.write(out.number(lane)).number(count).flag(isLast);
    }

    public long number() {
        return tip.number();
    }

    /** The mark of the batch that continues from here. */
    public Mark after(Batch batch) {
        return new Mark(lane, batch.tip(), count + batch.messageCount(), batch.votesToClose());
    }

    public Statement echo(Scope channel) {
        return new Statement(
                channel.child("lane", lane),
                Statement.Kind.ECHO,
                number(),
                write(new Encoder()).toBytes());
    }
}
