package org.sintra.service.internal.replica;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;

/** All that a replica can do beside using its disk. No call comes back into the replica before it returns. */
public interface ReplicaHost {
    /** In a term that the party is not in, it signs nothing; and in one after it has left, the party's index is −1. */
    Keyring keyring();

    /** Every service but the signing service refuses. */
    default Answer.Signed sign(String client, Ask.Sign ask) {
        return new Answer.Signed(ask.id(), keyring().verifier().epoch(), Optional.empty());
    }

    /**
     * Sends on the channel, and gives the sequence number. If there is no room it gives nothing, and calls {@link
     * Replica#onRoom} later.
     *
     * @throws IllegalArgumentException if a ciphertext is not one for the channel
     */
    OptionalLong submit(Bytes message, boolean isCiphertext);

    /** Moves the channel's reader and returns this position; or, if that is no longer kept, only returns the first that is. */
    long seek(long position);

    /** Keeps the channel's messages from this position on, although they have been read. */
    void keepFrom(long position);

    /** Links to the other parties' replicas, and keeps doing so; or hangs up. */
    void dialPeers(boolean isWanted);

    void sendToPeer(int peer, Ask ask);

    void after(Duration delay, Runnable action);

    /** The admitted clients are now these. */
    void onClients(Map<String, Key> clients);

    void onThrown(String client, Exception thrown);

    /** Something that the operator should know, as a phrase. */
    void warn(String what);

    void note(ReplicaEvent event);
}
