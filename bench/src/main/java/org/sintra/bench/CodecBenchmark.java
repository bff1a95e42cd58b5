package org.sintra.bench;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.multivalued.Seat;
import org.sintra.internal.net.Packet;
import org.sintra.internal.runtime.Envelope;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;
import org.sintra.testkit.internal.world.DealtKeys;

/** The cost of a packet on one thread: out to the digest that a link authenticates, and in from bytes that are new to it. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsPrepend = "-Xmx256m")
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public class CodecBenchmark {
    private static final int PARTIES = 4;
    private static final int MESSAGES_IN_BATCH = 1000;
    private static final Envelope ENVELOPE =
            new Envelope(new InstanceId(Party.CHANNEL), InstanceKind.ATOMIC_CHANNEL, Envelope.Purpose.MESSAGE);

    /** A pre-vote, or a batch of 1,000 messages of 32 bytes. */
    @Param({"vote", "batch"})
    public String kind;

    ChannelMessage message;
    private Parts packet;

    @Setup
    public void prepare() {
        Keyring keyring = DealtKeys.of(DealtKeys.GROUP_NAME, new Quorums(PARTIES, 1))
                .get(0)
                .keyring();
        var scope = ENVELOPE.id().scope(ENVELOPE.kind());
        List<Bytes> messages = IntStream.range(0, MESSAGES_IN_BATCH)
                .mapToObj(i -> Bytes.wrap(Messages.of(0, i, Messages.BYTES)))
                .toList();
        BinaryMessage vote = new BinaryMessage.PreVote(
                1, true, BinaryMessage.Grounds.NONE, keyring.signShare(Votes.preVote(scope, 1, true)));
        message = kind.equals("vote")
                ? new ChannelMessage.InSlot(1, new MultiValuedMessage.InAgreement(new Seat(0, true), vote))
                : new ChannelMessage.Streamed(
                        Batch.sign(keyring, scope, Tip.origin(keyring.verifier(), scope, 0), messages, false));
        packet = ENVELOPE.around(message).parts();
    }

    /** A batch's messages were hashed when it was signed. */
    @Benchmark
    public Hash encode() {
        return ENVELOPE.around(message).digest();
    }

    @Benchmark
    public Map.Entry<Hash, ChannelMessage> decode() throws MalformedException {
        Packet arrived = new Packet(new Parts(
                Bytes.copyOf(packet.head().unwrap()), Bytes.copyOf(packet.body().unwrap())));

        Decoder in = new Decoder(arrived.parts());
        Envelope.read(in, PARTIES);
        return Map.entry(arrived.digest(), ChannelMessage.read(in, PARTIES, false));
    }
}
