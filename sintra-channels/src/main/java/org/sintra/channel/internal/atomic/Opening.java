package org.sintra.channel.internal.atomic;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Released;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Decryptor.Header;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Stamped;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;

/**
 * Opens the sealed batches of one decided slot. All the arithmetic runs beside the protocol thread.
 *
 * <ol>
 *   <li>Check each header against the label of its place, and against its body. Every party leaves out the same ones.
 *   <li>Release one share for all the rest. Like all that is said, it leaves only when the slot is on disk.
 *   <li>Verify other parties' shares until there are t+1 of one epoch, and no more than that. A peer that opened the slot before a
 * refresh passes on those of an earlier epoch.
 *   <li>Combine them into a key for each body, and decrypt.
 * </ol>
 */
final class Opening {
    /** Takes the steps that concern others. */
    interface Listener {
        /** The slot now has this party's own share. */
        void onReleased(PastSlot past);

        /** A share has turned out to be bad, or there are still too few. */
        void onStillLacking();

        void onOpened();
    }

    /** The slot with all that opens it, and its batches as they are delivered. */
    record Opened(PastSlot past, List<OrderedBatch> batches) {}

    /** The shares of one epoch. */
    private static final class Pool {
        final Map<Integer, Decryptor.Share> shares = new TreeMap<>();

        /** The parties whose shares are being verified, and the peers that those came from. */
        final Map<Integer, Integer> verifying = new HashMap<>();
    }

    private record Decrypted(Bytes key, OrderedBatch batch) {}

    private record Checked(OrderedBatch batch, Optional<Header> header) {}

    private final Context<ChannelMessage> context;
    private final Decryptor decryptor;
    private final PastSlot past;
    private final Listener listener;
    private final Map<Long, Pool> pools = new HashMap<>();

    /** For each peer, the one earlier epoch that it may send shares of. */
    private final Map<Integer, Long> earlierEpochs = new HashMap<>();

    /** Those of the present epoch, until another has t+1. */
    private Pool chosen;

    private List<Checked> checked = List.of();
    private List<Header> headers = List.of();
    private @Nullable Opened opened;

    Opening(Host<ChannelMessage> host, PastSlot past, Listener listener) {
        this.context = Context.of(host);
        this.decryptor = host.keyring().decryptor();
        this.past = past;
        this.listener = listener;
        this.chosen = poolOf(context.verifier().epoch());
    }

    void start() {
        Verifier verifier = context.verifier();
        Scope channel = context.scope();
        context.offloadEach(
                past.sealed(),
                batch -> new Checked(
                        batch,
                        decryptor.check(
                                Labels.of(verifier, channel, batch.batch(), batch.sequence()), batch.ciphertext())),
                this::onChecked);
    }

    void stop() {
        context.stop();
    }

    PastSlot past() {
        return past;
    }

    Optional<Opened> opened() {
        return Optional.ofNullable(opened);
    }

    boolean hasReleased() {
        return !chosen.shares.isEmpty();
    }

    /** Whether only its peers keep it waiting. */
    boolean lacksShares() {
        return hasReleased() && pools.values().stream().allMatch(pool -> pool.verifying.isEmpty()) && !hasEnough();
    }

    Receipt onShare(int from, Unsealing.Share share) {
        int party = share.party();
        long epoch = Stamped.epochOf(share.bytes());
        if (hasEnough() || context.hasBlamed(from)) {
            return Receipt.DONE;
        }
        if (epoch != context.verifier().epoch() && earlierEpochs.computeIfAbsent(from, unused -> epoch) != epoch) {
            return context.fault(from, "sent a bad decryption share");
        }
        Pool pool = poolOf(epoch);
        if (pool.shares.containsKey(party)) {
            return Receipt.DONE;
        }
        if (!hasReleased()
                || pool.verifying.containsKey(party)
                || pool.verifying.containsValue(from)
                || pool.shares.size() + pool.verifying.size()
                        == context.quorums().oneHonest()) {
            return Receipt.EARLY;
        }
        pool.verifying.put(party, from);
        List<Header> covered = headers;
        context.offload(() -> decryptor.verify(party, covered, share.bytes()), verified -> {
            pool.verifying.remove(party);
            verified.ifPresentOrElse(
                    sound -> add(pool, party, sound), () -> context.fault(from, "sent a bad decryption share"));
            if (lacksShares()) {
                listener.onStillLacking();
            }
            context.advanced();
        });
        return Receipt.DONE;
    }

    private void onChecked(List<Checked> all) {
        checked = all;
        List<Header> sound =
                all.stream().flatMap(each -> each.header().stream()).toList();
        headers = sound;
        if (sound.isEmpty()) {
            decrypt();
            return;
        }
        context.offload(() -> decryptor.release(sound), own -> {
            context.sendAll(new Released(past.slot(), new Unsealing.Share(context.self(), own.encoded())));
            add(chosen, context.self(), own);
            listener.onReleased(past.with(unsealing(List.of())));
            context.advanced();
        });
    }

    private Pool poolOf(long epoch) {
        return pools.computeIfAbsent(epoch, unused -> new Pool());
    }

    private boolean hasEnough() {
        return chosen.shares.size() == context.quorums().oneHonest();
    }

    private void add(Pool pool, int party, Decryptor.Share share) {
        if (hasEnough()) {
            return;
        }
        pool.shares.put(party, share);
        if (pool.shares.size() == context.quorums().oneHonest()) {
            chosen = pool;
            decrypt();
        }
    }

    private void decrypt() {
        List<Decryptor.Share> enough = List.copyOf(chosen.shares.values());
        context.offloadEach(
                checked,
                each -> {
                    Bytes key = each.header()
                            .map(header -> decryptor.combine(header, enough))
                            .orElse(Bytes.EMPTY);
                    return new Decrypted(key, each.batch().openedWith(decryptor, key));
                },
                this::onDecrypted);
    }

    private void onDecrypted(List<Decrypted> all) {
        Iterator<Decrypted> next = all.iterator();
        List<OrderedBatch> batches = past.ordered().stream()
                .map(batch -> batch.isSealed() ? next.next().batch() : batch)
                .toList();
        for (OrderedBatch batch : batches) {
            if (batch.messages().isEmpty()) {
                onSkipped(batch.batch());
            }
        }
        opened = new Opened(past.with(unsealing(all.stream().map(Decrypted::key).toList())), batches);
        listener.onOpened();
    }

    /** An honest party may pass on an outsider's ciphertext whose header is sound and whose body is junk. */
    private void onSkipped(Batch batch) {
        context.note(Event.UNOPENABLE);
        if (!batch.isOutsiders()) {
            context.fault(batch.lane(), "sealed a batch that cannot be opened");
        }
    }

    private Unsealing unsealing(List<Bytes> keys) {
        return new Unsealing(
                chosen.shares.entrySet().stream()
                        .map(share -> new Unsealing.Share(
                                share.getKey(), share.getValue().encoded()))
                        .toList(),
                keys);
    }
}
