package org.sintra.testkit.internal.service;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.testkit.internal.world.SimulatedNode;

/** What a Byzantine party does to a service, on top of what it does to the channel. All liars tell the same lies. */
final class Liar {
    /** Each can set off further messages, so there must be an end to them. */
    private static final int MAX_INJECTIONS = 16;

    private final Stage stage;
    private final SimulatedNode node;
    private final ChannelPort port;
    private final int truthsPerLie;
    private int injections;

    Liar(Stage stage, SimulatedNode node, ChannelPort port) {
        this.stage = stage;
        this.node = node;
        this.port = port;
        this.truthsPerLie = stage.world().pick(List.of(0, 0, 1, 5));
    }

    Optional<Answer> twist(Answer truth) {
        if (!lies()) {
            return Optional.of(truth);
        }
        if (truth instanceof Answer.Status status) {
            return Optional.of(new Answer.Status(!status.isSecure(), stage.oneIn(2) ? 0 : Long.MAX_VALUE));
        }
        return stage.oneIn(6) ? Optional.empty() : Optional.of(falseAnswer(truth));
    }

    /** It drops a bundle, or passes it on late, and so out of order. */
    boolean intercepts(Ask ask) {
        if (!(ask instanceof Ask.Submit submit) || !lies()) {
            return false;
        }
        if (stage.oneIn(2)) {
            inject(stage.within(1500), submit.bundle(), stage.settings().isSecure());
        }
        return true;
    }

    /** It attests to a false digest, with its real key. */
    Bytes falsify(Bytes message) {
        if (Entry.decode(message).orElse(null) instanceof Entry.Attestation truth && lies()) {
            Hash digest = Hash.of(truth.digest().bytes());
            return new Entry.Attestation(
                            truth.position(),
                            digest,
                            node.keyring().sign(stage.realm().snapshot(truth.position(), digest)))
                    .encode();
        }
        return message;
    }

    static Bytes altered(Bytes truth, Random random) {
        byte[] bytes = truth.toArray();
        bytes[random.nextInt(bytes.length)] ^= 1;
        return Bytes.wrap(bytes);
    }

    void onDelivered(Delivered message) {
        Entry entry = Entry.decode(message.payload()).orElse(null);
        if (entry instanceof Entry.Letter letter && stage.oneIn(4)) {
            inject(
                    stage.within(8000),
                    stage.oneIn(2)
                            ? letter.encode()
                            : new Entry.Letter(altered(
                                            letter.bytes(), stage.world().random()))
                                    .encode(),
                    false);
        } else if (entry instanceof Entry.Tick tick && stage.oneIn(8)) {
            inject(0, new Entry.Tick(tick.time() + 1).encode(), false);
        }
        if (!(entry instanceof Bundle bundle)) {
            return;
        }
        switch (stage.world().random().nextInt(8)) {
            case 0, 1, 2 -> relay(stage.within(3000), bundle);
            case 3 ->
                relay(
                        0,
                        Bundle.sign(
                                stage.realm(),
                                stage.keyOf(node.party()),
                                new Bundle.Header(
                                        bundle.header().client(), stage.newSession(), 0, 0, message.position()),
                                bundle.requests()));
            case 4 ->
                inject(
                        0,
                        stage.world()
                                .pick(List.of(
                                        new Entry.Vote("alice", Optional.empty()).encode(),
                                        new Entry.Vote(
                                                        "intruder",
                                                        Optional.of(Key.of(
                                                                stage.keyOf(0).verifyingKey())))
                                                .encode(),
                                        new Entry.Wish(message.position()).encode(),
                                        bundle.encode(),
                                        Bytes.EMPTY)),
                        false);
            default -> {}
        }
    }

    private Answer falseAnswer(Answer truth) {
        if (truth instanceof Answer.Results results) {
            List<Outcome> outcomes =
                    results.outcomes().stream().map(Liar::falseOutcome).toList();
            return switch (stage.world().random().nextInt(4)) {
                case 0 -> new Answer.Expired(results.session(), Long.MAX_VALUE);
                case 1 ->
                    new Answer.Results(
                            results.session(),
                            stage.oneIn(4) ? Long.MAX_VALUE : results.first() + 1,
                            results.outcomes(),
                            true);
                default -> new Answer.Results(results.session(), results.first(), outcomes, results.isFull());
            };
        }
        if (truth instanceof Answer.Peeked peeked) {
            return new Answer.Peeked(peeked.id(), Optional.of(falseOutcome(new Outcome(0, false, Bytes.EMPTY))));
        }
        if (truth instanceof Answer.Offer offer && stage.oneIn(2)) {
            Manifest real = offer.manifest();
            return new Answer.Offer(new Manifest(
                    real.position() + 1, real.size(), real.chunkBytes(), real.chunks(), real.signatures()));
        }
        if (truth instanceof Answer.Signed signed) {
            return new Answer.Signed(
                    signed.id(),
                    signed.epoch(),
                    signed.share().map(share -> altered(share, stage.world().random())));
        }
        if (truth instanceof Answer.Chunk chunk) {
            byte[] junk = new byte[chunk.bytes().size()];
            Arrays.fill(junk, (byte) 1);
            return new Answer.Chunk(chunk.position(), chunk.index(), Bytes.wrap(junk));
        }
        return truth;
    }

    private static Outcome falseOutcome(Outcome truth) {
        return new Outcome(truth.position(), false, Bytes.utf8("a lie"));
    }

    private void relay(long delay, Bundle bundle) {
        boolean isSecure = stage.settings().isSecure();
        inject(delay, isSecure ? stage.encrypt(bundle.encode()) : bundle.encode(), isSecure);
    }

    private void inject(long delay, Bytes message, boolean isCiphertext) {
        if (injections++ < MAX_INJECTIONS) {
            node.after(delay, () -> port.submit(message, isCiphertext));
        }
    }

    private boolean lies() {
        return stage.oneIn(truthsPerLie + 1);
    }
}
