package org.sintra.channel.internal.lane;

import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * A point in a lane. Its hash covers the whole chain up to there.
 *
 * @param number how many batches the lane has up to there
 */
public record Tip(long number, Hash hash) {
    /** The start of a lane. It names the group, the channel and the lane, and so does every hash chained to it. */
    public static Tip origin(Verifier verifier, Scope channel, int lane) {
        return new Tip(
                0, verifier.hash(new Statement(channel.child("lane", lane), Statement.Kind.STATE, 0, Bytes.EMPTY)));
    }

    public static Tip read(Decoder in) throws MalformedException {
        return new Tip(in.number(), in.hash());
    }

    public Encoder write(Encoder out) {
        return out.number(number).hash(hash);
    }

    @Override
    public String toString() {
        return number + ":" + hash;
    }
}
