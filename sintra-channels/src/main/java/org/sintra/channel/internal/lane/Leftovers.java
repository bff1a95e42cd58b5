package org.sintra.channel.internal.lane;

import java.util.ArrayList;
import java.util.List;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;

/**
 * What a party had sent in a term that is over, and must send again.
 *
 * @param batches its own, in order, the first of which begins at {@code firstSequence}
 */
public record Leftovers(long firstSequence, List<Batch> batches, boolean hasVotedToClose) {
    public static final Leftovers NONE = new Leftovers(0, List.of(), false);

    /** Those from a sequence number on, as the first batches of the party's lane in the new term. */
    public List<Batch> signedAnew(long from, Keyring keyring, Scope channel) {
        List<Batch> again = new ArrayList<>();
        Tip tip = Tip.origin(keyring.verifier(), channel, keyring.self());
        long sequence = firstSequence;
        for (Batch batch : batches) {
            if (sequence >= from) {
                Batch signed = Batch.sign(keyring, channel, tip, batch.content(), batch.votesToClose());
                again.add(signed);
                tip = signed.tip();
            }
            sequence += batch.messageCount();
        }
        if ((hasVotedToClose || batches.stream().anyMatch(Batch::votesToClose))
                && again.stream().noneMatch(Batch::votesToClose)) {
            again.add(Batch.sign(keyring, channel, tip, List.of(), true));
        }
        return again;
    }
}
