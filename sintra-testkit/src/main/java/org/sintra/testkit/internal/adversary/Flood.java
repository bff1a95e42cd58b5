package org.sintra.testkit.internal.adversary;

import java.util.List;
import java.util.Random;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.fifo.FifoMessage;
import org.sintra.channel.internal.fifo.Mark;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.binary.AgreementMessage;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Grounds;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.broadcast.ReliableMessage;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.Seat;
import org.sintra.internal.net.Link;
import org.sintra.internal.runtime.Envelope;
import org.sintra.internal.runtime.Envelope.Purpose;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;

/** Takes part as an honest party would, and adds far-future rounds, slots and batches, unknown ids, requests and noise. */
public final class Flood {
    static final int USUAL_PACKETS = 400;

    private static final int PACKETS_PER_BURST = 20;

    private final SimulatedNode node;
    private final World world;
    private final Random random;
    private int packetsLeft;

    private Flood(SimulatedNode node, int packets) {
        this.node = node;
        this.world = node.world();
        this.random = world.random();
        this.packetsLeft = packets;
    }

    /** Makes the node send so many packets of junk, from the moment that it opens its instance. */
    public static void possess(SimulatedNode node, int packets) {
        Flood flood = new Flood(node, packets);
        boolean[] hasBegun = {false};
        node.world().wiretap(transfer -> {
            if (!hasBegun[0] && transfer.from().equals(node)) {
                hasBegun[0] = true;
                node.after(
                        0, () -> flood.burst(transfer.contents().orElseThrow().envelope()));
            }
        });
    }

    private void burst(Envelope real) {
        for (int i = 0; i < PACKETS_PER_BURST && packetsLeft > 0; i++, packetsLeft--) {
            node.inject(
                    new Link(world.pick(world.honestNodes()).party(), world.pick(List.of(Traffic.values()))),
                    junk(real));
        }
        if (packetsLeft > 0) {
            node.after(random.nextLong(20 * Timeline.MILLISECOND), () -> burst(real));
        }
    }

    private Bytes junk(Envelope real) {
        InstanceId unknown = new InstanceId("unknown\n\u001b[2J" + random.nextLong());
        return switch (random.nextInt(16)) {
            case 0 -> noise(random.nextInt(64));
            case 1 ->
                new Envelope(real.id(), real.kind(), Purpose.RESEND).alone().bytes();
            case 2 ->
                new Envelope(real.id(), world.pick(List.of(InstanceKind.values())), Purpose.GREETING)
                        .alone()
                        .bytes();
            case 3, 4, 5, 6 ->
                new Envelope(unknown, InstanceKind.RELIABLE_BROADCAST, Purpose.MESSAGE)
                        .around(new ReliableMessage.Send(noise(random.nextInt(4096))))
                        .bytes();
            default ->
                new Envelope(real.id(), real.kind(), Purpose.MESSAGE)
                        .around(farFuture(real))
                        .bytes();
        };
    }

    private Message farFuture(Envelope real) {
        BinaryMessage vote = new PreVote(1000 + random.nextInt(100_000), false, Grounds.NONE, noise(65));
        MultiValuedMessage inAgreement =
                new MultiValuedMessage.InAgreement(new Seat(random.nextInt(world.parties()), false), vote);
        return switch (real.kind()) {
            case RELIABLE_BROADCAST -> new ReliableMessage.Echo(noise(100));
            case CONSISTENT_BROADCAST -> new ConsistentMessage.Final(noise(100));
            case BINARY_AGREEMENT, VALIDATED_AGREEMENT, AGREEMENT_BIASED_TO_FALSE, AGREEMENT_BIASED_TO_TRUE ->
                new AgreementMessage.Voting(vote);
            case ARRAY_AGREEMENT_IN_FIXED_ORDER, ARRAY_AGREEMENT_IN_HASHED_ORDER, ARRAY_AGREEMENT_IN_COIN_ORDER ->
                inAgreement;
            case ATOMIC_CHANNEL, SECURE_CHANNEL ->
                random.nextInt(8) > 0
                        ? new ChannelMessage.InSlot(
                                random.nextBoolean() ? random.nextInt(20) : random.nextLong(Long.MAX_VALUE),
                                inAgreement)
                        : new ChannelMessage.Streamed(farBatch(real));
            case RELIABLE_CHANNEL, CONSISTENT_CHANNEL -> farFutureOfLanes(real);
        };
    }

    private FifoMessage farFutureOfLanes(Envelope real) {
        Mark mark =
                new Mark(random.nextInt(world.parties()), new Tip(random.nextInt(1000), Hash.of(noise(8))), 1, false);
        return switch (random.nextInt(4)) {
            case 0 -> new FifoMessage.Streamed(farBatch(real));
            case 1 -> new FifoMessage.Supplied(farBatch(real));
            case 2 ->
                new FifoMessage.Pull(random.longs(world.parties(), 0, 8).boxed().toList());
            default ->
                new FifoMessage.Echo(
                        mark, node.keyring().signShare(mark.echo(real.id().scope(real.kind()))));
        };
    }

    private Batch farBatch(Envelope real) {
        return Batch.sign(
                node.keyring(),
                real.id().scope(real.kind()),
                new Tip(1000 + random.nextInt(1000), Hash.of(noise(8))),
                List.of(noise(2000)),
                false);
    }

    private Bytes noise(int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return Bytes.wrap(bytes);
    }
}
