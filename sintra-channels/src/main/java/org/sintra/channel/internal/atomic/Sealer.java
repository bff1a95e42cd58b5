package org.sintra.channel.internal.atomic;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Content;
import org.sintra.channel.internal.lane.LaneWriter;
import org.sintra.channel.internal.lane.Messages;
import org.sintra.channel.internal.lane.Sealed;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.wire.Hash;

/**
 * Makes the batches of a party's own lane on a secure channel: one at a time, and encrypted beside the protocol thread.
 *
 * <p>Each costs every party a dozen multiplications on the curve, however small it is. So after one that is far from full,
 * the next waits until a slot has been decided. An idle channel loses nothing by that, and a busy one gets large batches.
 */
final class Sealer {
    private final Context<ChannelMessage> context;
    private final Encryptor encryptor;
    private final LaneWriter writer;
    private @Nullable Messages beingSealed;
    private boolean awaitsSlot;

    Sealer(Context<ChannelMessage> context, Encryptor encryptor, LaneWriter writer) {
        this.context = context;
        this.encryptor = encryptor;
        this.writer = writer;
    }

    boolean isSealing() {
        return beingSealed != null;
    }

    /** The machine is about to go, and the messages that it has taken must not go with it. */
    void finishNow() {
        if (beingSealed != null) {
            send(beingSealed, encryptor.encrypt(nextLabel(), beingSealed.encoded()));
        }
    }

    void stopPacing() {
        awaitsSlot = false;
    }

    void stream() {
        while (!isSealing() && !awaitsSlot) {
            Optional<Content> next = writer.take(ChannelLimits.FULL_SEALED_BATCH_BYTES, Ciphertext.MAX_OVERHEAD_BYTES);
            if (next.isEmpty()) {
                return;
            }
            if (next.get() instanceof Messages messages && messages.count() > 0) {
                seal(messages);
            } else {
                context.sendAll(new Streamed(writer.append(next.get())));
            }
        }
    }

    private void seal(Messages messages) {
        beingSealed = messages;
        awaitsSlot = messages.size() < ChannelLimits.FULL_SEALED_BATCH_BYTES / 2;
        Hash label = nextLabel();
        context.offload(() -> encryptor.encrypt(label, messages.encoded()), ciphertext -> {
            send(messages, ciphertext);
            stream();
        });
    }

    private void send(Messages messages, Ciphertext ciphertext) {
        beingSealed = null;
        context.sendAll(new Streamed(writer.append(Sealed.byMember(messages.count(), ciphertext))));
    }

    private Hash nextLabel() {
        return Labels.ofMember(context.verifier(), context.scope(), context.self(), writer.nextSequence());
    }
}
