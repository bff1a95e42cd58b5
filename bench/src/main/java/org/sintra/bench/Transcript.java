package org.sintra.bench;

import static com.google.common.base.Preconditions.checkState;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/**
 * What one party delivers. It checks that each message is the next of its sender, so the order of the senders says all
 * about the sequence.
 */
public final class Transcript {
    private final long[] countBySender;
    private final int messageBytes;
    private final ByteArrayOutputStream senders = new ByteArrayOutputStream();

    Transcript(int parties, int messageBytes) {
        this.messageBytes = messageBytes;
        this.countBySender = new long[parties];
    }

    void add(int sender, byte[] payload) {
        long sequence = countBySender[sender]++;
        checkState(
                Arrays.equals(payload, Messages.of(sender, sequence, messageBytes)),
                "message %s of party %s is lost, repeated or changed",
                sequence,
                sender);
        senders.write(sender);
    }

    long countOf(int sender) {
        return countBySender[sender];
    }

    /** Throws unless all have delivered the same sequence since they last forgot it. */
    static void compare(List<Transcript> transcripts) {
        byte[] first = transcripts.get(0).senders.toByteArray();
        for (int party = 1; party < transcripts.size(); party++) {
            int mismatch = Arrays.mismatch(first, transcripts.get(party).senders.toByteArray());
            checkState(
                    mismatch < 0, "parties 0 and %s delivered different sequences, after %s messages", party, mismatch);
        }
    }

    void forgetOrder() {
        senders.reset();
    }
}
