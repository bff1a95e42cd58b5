package org.sintra.channel.internal.atomic;

import org.sintra.channel.internal.lane.Batch;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/**
 * The labels of a secure channel's ciphertexts. Each names the group and the channel, and the cipher adds the hash of the
 * body. No label travels: a party works it out from where it finds the ciphertext, so a copy in another place stays shut.
 */
public final class Labels {
    private Labels() {}

    public static Hash ofOutsider(Verifier verifier, Scope channel) {
        return verifier.hash(new Statement(channel, Statement.Kind.LABEL, 0, Bytes.EMPTY));
    }

    /** It names the party and the sequence number of the batch's first message, which both outlast a change of membership. */
    public static Hash ofMember(Verifier verifier, Scope channel, int lane, long sequence) {
        return verifier.hash(new Statement(
                channel.child("member", 0),
                Statement.Kind.LABEL,
                sequence,
                Bytes.utf8(verifier.names().get(lane))));
    }

    /** The label that a batch's ciphertext must have been made for. */
    public static Hash of(Verifier verifier, Scope channel, Batch batch, long sequence) {
        return batch.isOutsiders()
                ? ofOutsider(verifier, channel)
                : ofMember(verifier, channel, batch.lane(), sequence);
    }
}
