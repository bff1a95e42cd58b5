package org.sintra.internal.machine;

import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/**
 * Something that is signed, hashed or names a coin. A {@link Verifier} binds it to its group and epoch. An honest party
 * signs at most one value for each scope, kind and number.
 *
 * @param number the round or the batch number, or 0 where there is neither
 */
public record Statement(Scope scope, Kind kind, long number, Bytes value) {
    /** What a statement says. The order of the constants is part of the format. */
    public enum Kind {
        /** Hashed: the application's bytes. */
        PAYLOAD,
        /** Signed in shares: this is the payload that the sender gave me. */
        ECHO,
        /** Signed in shares: I propose this bit. */
        PROPOSAL,
        /** Signed in shares. */
        PRE_VOTE,
        /** Signed in shares. */
        MAIN_VOTE,
        /** The name of a coin. */
        COIN,
        /** Signed by one party: this batch is mine. */
        BATCH,
        /** Hashed: the start of a lane, or the state of a channel. */
        STATE,
        /** Signed by one party: I have lost my journal, and this is the nonce of my new one. */
        COMEBACK,
        /** Hashed: the place for which a ciphertext is made. */
        LABEL,
        /** Signed by one party: this is the digest of my snapshot of a service. */
        SNAPSHOT;

        /** How many shares make a certificate, or a coin, of this kind. */
        public int threshold(Quorums quorums) {
            return switch (this) {
                case ECHO -> quorums.broadcast();
                case PROPOSAL -> quorums.oneHonest();
                case PRE_VOTE, MAIN_VOTE, COIN -> quorums.allButFaulty();
                case PAYLOAD, BATCH, STATE, COMEBACK, LABEL, SNAPSHOT ->
                    throw new IllegalArgumentException(this + " has no shares");
            };
        }
    }

    /** All that comes before the value's bytes in the statement's encoding. */
    public Bytes header() {
        return new Encoder()
                .bytes(scope.encoded())
                .choice(kind)
                .number(number)
                .number(value.size())
                .toBytes();
    }
}
