package org.sintra.channel.internal.atomic;

import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Stamped;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * A party's signed request to take part again after it has lost its journal. The nonce was drawn after the loss, so no
 * slot after the one that orders it can hold an earlier vote of that party.
 */
public record Comeback(int party, Life life, Bytes signature) {
    /** At most, for the party, the life and the signature with their lengths. */
    static final int MAX_BYTES = 1 + 9 + 1 + Life.MAX_NONCE_BYTES + 2 + Limits.MAX_SIGNATURE_BYTES;

    /** One of a party's journals. They are numbered, so that an old request cannot be ordered again. */
    public record Life(long number, Bytes nonce) {
        static final Life FIRST = new Life(0, Bytes.EMPTY);
        static final int MAX_NONCE_BYTES = 32;

        static Life read(Decoder in) throws MalformedException {
            return new Life(in.number(), in.bytes(MAX_NONCE_BYTES));
        }

        Encoder write(Encoder out) {
            return out.number(number).bytes(nonce);
        }
    }

    public static Comeback sign(Keyring keyring, Scope channel, Life life) {
        return new Comeback(keyring.self(), life, keyring.sign(statement(channel, life)));
    }

    static Comeback read(Decoder in, int parties) throws MalformedException {
        return new Comeback(in.number(parties - 1), Life.read(in), in.bytes(Limits.MAX_SIGNATURE_BYTES));
    }

    Encoder write(Encoder out) {
        return life.write(out.number(party)).bytes(signature);
    }

    boolean follows(ChannelState state) {
        return life.number() == state.lives().get(party).number() + 1 && Stamped.epochOf(signature) >= state.epoch();
    }

    boolean isSigned(Verifier verifier, Scope channel) {
        return verifier.verifySignature(party, statement(channel, life), signature);
    }

    /** Where the party's lane goes on: past every number that it can have signed, and on a hash that no old batch has. */
    Tip restart(Tip decided) {
        return new Tip(
                decided.number() + ChannelLimits.WINDOW_BATCHES,
                Hash.of(decided.hash().bytes(), life.write(new Encoder()).toBytes()));
    }

    private static Statement statement(Scope channel, Life life) {
        return new Statement(channel, Statement.Kind.COMEBACK, life.number(), life.nonce());
    }
}
