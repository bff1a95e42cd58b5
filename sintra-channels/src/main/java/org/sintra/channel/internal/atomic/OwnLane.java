package org.sintra.channel.internal.atomic;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Returning;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.LaneWriter;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Phase;
import org.sintra.internal.wire.Bytes;

/**
 * A party's own lane. After a restart it goes on from the batches in the journal. After the loss of the journal it stays
 * shut, and the party mute, until the others have ordered its {@link Comeback}.
 *
 * <p>A batch costs every party a signature check, and only the latest before a proposal is of use to that. So after a small
 * one, the next waits for the party's next step in the agreement, and shares a sync with it.
 */
final class OwnLane {
    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final Application application;
    private final Optional<Encryptor> encryptor;
    private final int self;
    private @Nullable LaneWriter writer;
    private @Nullable Sealer sealer;
    private long requestedLife;
    private boolean awaitsStep;

    OwnLane(Host<ChannelMessage> host, Application application, Optional<Encryptor> encryptor) {
        this.host = host;
        this.context = Context.of(host);
        this.encryptor = encryptor;
        this.application = application;
        this.self = host.keyring().self();
    }

    /**
     * Follows the channel to a new state.
     *
     * @param recalled the batches in the journal, by rising number, if the party has just started
     */
    void moveTo(ChannelState state, List<Batch> recalled) {
        if (writer == null) {
            openOrAskBack(state, recalled);
        }
        boolean isIntact = writer == null || writer.onDecided(state.tips().get(self));
        host.whenDurable(isIntact ? () -> application.ordered(state.counts().get(self)) : application::laneLost);
        stopPacing();
        if (state.isClosed(context.quorums())) {
            context.stop();
        }
    }

    /** Lets the next batch go without a wait: a slot has ended, or the party takes part in none for now. */
    void stopPacing() {
        awaitsStep = false;
        if (sealer != null) {
            sealer.stopPacing();
        }
    }

    /** Streams what the application has sent, as far as the window and the pacing allow. */
    void stream() {
        if (!host.phase().equals(Phase.RUNNING)) {
            return;
        }
        if (sealer != null) {
            sealer.stream();
            return;
        }
        while (writer != null && !awaitsStep) {
            Optional<Batch> batch = writer.nextBatch();
            if (batch.isEmpty()) {
                return;
            }
            context.sendAll(new Streamed(batch.get()));
            awaitsStep = writer.isScant(batch.get());
        }
    }

    /** The party is about to say something in the slot's agreement. */
    void onStep() {
        if (awaitsStep) {
            awaitsStep = false;
            stream();
        }
    }

    void suspend() {
        if (sealer != null) {
            sealer.finishNow();
        }
    }

    boolean hasUnordered() {
        return (writer != null && writer.hasUnordered()) || (sealer != null && sealer.isSealing());
    }

    private void openOrAskBack(ChannelState state, List<Batch> recalled) {
        Comeback.Life life = state.lives().get(self);
        Optional<Bytes> nonce = host.comebackNonce().filter(drawn -> !drawn.equals(life.nonce()));
        if (nonce.isEmpty()) {
            open(state, recalled);
        } else if (requestedLife != life.number() + 1) {
            requestedLife = life.number() + 1;
            host.withdraw((to, said) -> said instanceof Returning);
            host.say(
                    Host.EVERYONE,
                    new Returning(Comeback.sign(
                            host.keyring(), host.scope(), new Comeback.Life(requestedLife, nonce.get()))));
        }
    }

    private void open(ChannelState state, List<Batch> recalled) {
        host.unmute();
        host.withdraw((to, said) -> said instanceof Returning);
        writer = new LaneWriter(
                host.keyring(),
                host.scope(),
                application,
                state.tips().get(self),
                state.counts().get(self),
                state.closeVotes().contains(self));
        sealer = encryptor.isPresent() ? new Sealer(context, encryptor.get(), writer) : null;
        recalled.stream().filter(batch -> batch.lane() == self).forEach(writer::recall);
        application.resume(writer.nextSequence(), writer.isDone());
    }
}
