package org.sintra.channel.internal.lane;

import java.util.Optional;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;

/** Makes the batches of a party's own lane, as fast as its window allows. */
public final class LaneWriter {
    private final Keyring keyring;
    private final Scope channel;
    private final Outgoing outgoing;
    private final Lane unordered;
    private long nextSequence;
    private boolean isLastTaken;
    private boolean isDone;

    public LaneWriter(
            Keyring keyring,
            Scope channel,
            Outgoing outgoing,
            Tip decided,
            long decidedCount,
            boolean hasVotedToClose) {
        this.nextSequence = decidedCount;
        this.keyring = keyring;
        this.channel = channel;
        this.outgoing = outgoing;
        this.unordered = new Lane(decided);
        this.isDone = hasVotedToClose;
    }

    /** Takes back a batch that it made before a restart, and returns whether that is the next unordered one. */
    public boolean recall(Batch batch) {
        if (!unordered.canAppend(batch)) {
            return false;
        }
        unordered.append(batch);
        nextSequence += batch.messageCount();
        isDone |= batch.votesToClose();
        return true;
    }

    public boolean isDone() {
        return isDone;
    }

    /** A batch of all that is waiting and fits, if anything does. It never waits for more. */
    public Optional<Batch> nextBatch() {
        return take(ChannelLimits.FULL_BATCH_BYTES, 0).map(this::append);
    }

    /**
     * The content of the next batch, which the caller must {@link #append} before it takes more.
     *
     * @param growthBytes by how much the caller may enlarge messages meanwhile
     */
    public Optional<Content> take(int fullBytes, int growthBytes) {
        if (isDone || !Lane.fitsWindow(nextNumber() - unordered.decided().number(), unordered.bytes())) {
            return Optional.empty();
        }
        int room = (int) (ChannelLimits.WINDOW_BYTES - unordered.bytes());
        Content content = outgoing.takeCiphertext(room)
                .<Content>map(Sealed::byOutsider)
                .orElseGet(
                        () -> Messages.of(outgoing.take(Math.min(room - growthBytes, fullBytes), room - growthBytes)));
        isDone = outgoing.isFinished();
        isLastTaken = isDone;
        return content.count() == 0 && !isDone ? Optional.empty() : Optional.of(content);
    }

    /**
     * Whether the batch just made is small for want of messages. The caller should then let some pile up: a sender on another
     * thread may have the next one ready by the time a batch is signed, and would fill the window with batches of one.
     */
    public boolean isScant(Batch latest) {
        return latest.size() + outgoing.nextSize() < ChannelLimits.FULL_BATCH_BYTES / 2;
    }

    /** That of the first message of its next batch. */
    public long nextSequence() {
        return nextSequence;
    }

    private long nextNumber() {
        return unordered.held().number() + 1;
    }

    public Batch append(Content content) {
        Batch batch = Batch.sign(keyring, channel, unordered.held(), content, isLastTaken);
        unordered.append(batch);
        nextSequence += batch.messageCount();
        return batch;
    }

    public boolean hasUnordered() {
        return !unordered.held().equals(unordered.decided());
    }

    /**
     * Frees the window up to the lane's decided tip.
     *
     * @return false if this writer never made that tip, which stops it: another process has used the party's keys
     */
    public boolean onDecided(Tip tip) {
        if (!tip.equals(unordered.decided()) && !unordered.isOnChain(tip)) {
            isDone = true;
            return false;
        }
        unordered.advanceTo(tip);
        return true;
    }
}
