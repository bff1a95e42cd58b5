package org.sintra.channel.internal.fifo;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.sintra.channel.internal.fifo.FifoMessage.Echo;
import org.sintra.channel.internal.fifo.FifoMessage.Reached;
import org.sintra.channel.internal.fifo.FifoMessage.Streamed;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Lane;
import org.sintra.channel.internal.lane.Route;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Receipt;

/** One lane at one party: how far it is delivered, and the one chain beyond that which the party holds and has echoed. */
final class Track {
    final Attestations attestations;

    private final Host<FifoMessage> host;
    private final Context<FifoMessage> context;
    private final int echoRecipient;
    private final Lane chain;
    private final Deque<Mark> unechoed = new ArrayDeque<>();
    private Optional<Attestation> proof = Optional.empty();
    private Mark delivered;
    private Mark held;
    private long jumpedTo;
    private boolean isSigning;

    /** To go on with the fork that won, the party would have to echo numbers a second time. It only pulls that lane. */
    private boolean isForked;

    Track(Host<FifoMessage> host, Context<FifoMessage> context, int lane, int echoRecipient, Runnable whenTallied) {
        this.host = host;
        this.context = context;
        this.echoRecipient = echoRecipient;
        this.attestations = new Attestations(context, whenTallied);
        this.delivered = Mark.origin(context.verifier(), context.scope(), lane);
        this.held = delivered;
        this.chain = new Lane(delivered.tip());
    }

    /** The lane's first message in this term has this sequence number. */
    void beginAt(long count) {
        delivered = new Mark(lane(), delivered.tip(), count, false);
        held = delivered;
    }

    void recall(Reached reached) {
        moveTo(reached.attestation());
        jumpedTo = reached.jumpedTo();
        isForked = reached.isForked();
    }

    /** Takes back a batch from the journal. They come after {@link #recall(Reached)}, the oldest first. */
    void recall(Batch batch) {
        if (chain.canAppend(batch)) {
            append(batch);
        }
    }

    /** Takes back an echo from the journal, after the batches. */
    void recall(Echo echo) {
        unechoed.remove(echo.mark());
    }

    int lane() {
        return delivered.lane();
    }

    Mark delivered() {
        return delivered;
    }

    /** The certificate on the delivered mark, unless that is the lane's origin. */
    Optional<Attestation> proof() {
        return proof;
    }

    long jumpedTo() {
        return jumpedTo;
    }

    boolean holds(Tip tip) {
        return chain.isOnChain(tip);
    }

    long heldBytes() {
        return chain.bytes();
    }

    /** Keeps and echoes the batch that continues the chain, which comes from the lane's owner. */
    Receipt onStreamed(Batch batch) {
        if (batch.tip().number() <= held.number() || isForked) {
            return Receipt.DONE;
        }
        if (held.isLast()) {
            return context.fault(lane(), "streamed a batch after its vote to close");
        }
        if (!chain.canAppend(batch)) {
            return Receipt.EARLY;
        }
        if (lane() != context.self()) {
            if (!batch.fits(false)) {
                return context.fault(lane(), "streamed a ciphertext on a channel that has none");
            }
            if (!batch.isSignedByOwner(context.verifier(), context.scope())) {
                return context.fault(lane(), "streamed a batch with a bad signature");
            }
            context.keep(new Streamed(batch));
        }
        append(batch);
        echo();
        context.advanced();
        return Receipt.DONE;
    }

    /**
     * Echoes each batch of the chain, so that all parties sign the same marks however they are timed. It signs one at a
     * time, so costly shares do not pile up for batches that are delivered without them.
     */
    void echo() {
        if (isSigning || unechoed.isEmpty()) {
            return;
        }
        Mark mark = unechoed.getFirst();
        isSigning = true;
        attestations.sign(mark, share -> {
            isSigning = false;
            if (unechoed.remove(mark)) {
                context.send(echoRecipient, new Echo(mark, share));
            }
            echo();
        });
    }

    void stopEchoing() {
        unechoed.clear();
    }

    /** The batches that it holds up to the latest certificate on them. */
    Optional<Run> certifiedRun() {
        return attestations
                .latestUpTo(held.number())
                .filter(attestation -> holds(attestation.mark().tip()))
                .map(attestation -> new Run(
                        ((Route.Complete) chain.routeTo(attestation.mark().tip())).batches(), attestation));
    }

    /** Moves on to the end of a run whose batches have been archived under this slot, and journals that. */
    void advance(Run run, long slot) {
        if (moveTo(run.attestation())) {
            context.note(Event.FORK_DROPPED);
            isForked = true;
        }
        jumpedTo = run.isJump() ? delivered.number() : jumpedTo;
        host.withdraw(this::isObsolete);
        context.keep(new Reached(run.attestation(), slot, jumpedTo, isForked));
    }

    private void append(Batch batch) {
        chain.append(batch);
        held = held.after(batch);
        // A party that has lost its journal may have echoed another chain.
        if (host.comebackNonce().isEmpty()) {
            unechoed.add(held);
        }
    }

    /** Returns whether the chain was a fork that lost. */
    private boolean moveTo(Attestation attestation) {
        proof = Optional.of(attestation);
        delivered = attestation.mark();
        attestations.advanceTo(delivered.number());
        boolean hasLost = chain.advanceTo(delivered.tip());
        held = chain.held().equals(delivered.tip()) ? delivered : held;
        unechoed.removeIf(mark -> !holds(mark.tip()));
        return hasLost;
    }

    /** The batches that this party has sent are left to its {@link OwnTrack}. */
    private boolean isObsolete(int recipient, FifoMessage said) {
        if (said instanceof Streamed streamed) {
            return recipient == Host.NOBODY
                    && streamed.batch().lane() == lane()
                    && !holds(streamed.batch().tip());
        } else if (said instanceof Echo echo) {
            return echo.mark().lane() == lane() && !holds(echo.mark().tip());
        }
        return said instanceof Reached reached && reached.attestation().lane() == lane();
    }
}
