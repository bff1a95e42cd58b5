package org.sintra.bench;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Delivery;
import org.sintra.cli.io.ChannelKind;
import org.sintra.internal.group.Durability;

/**
 * How the time to restart a party depends on its history. A party is ready when it has opened its folder and its channel,
 * knows the number of its next message and has read the last delivery again. The start of a JVM is left out, since it
 * would hide the rest, and so are the peers.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 10)
@Fork(
        value = 1,
        jvmArgsPrepend = {"-Xmx256m", "-XX:+ExitOnOutOfMemoryError"})
@SuppressWarnings("NullAway.Init") // JMH calls makeHistory first.
public class RestartBenchmark {
    private static final int PARTIES = 4;
    private static final int IN_FLIGHT = 5000;

    /** How many messages of 32 bytes each of the four parties has sent. */
    @Param({"250000", "2500000"})
    public int sent;

    private DealtGroup group;

    @Setup
    public void makeHistory() throws IOException, InterruptedException, ExecutionException {
        group = new DealtGroup(PARTIES, Durability.SYNC);
        try (Exchange exchange = new Exchange(group, ChannelKind.ATOMIC, Messages.BYTES)) {
            exchange.deliver(PARTIES * sent, IN_FLIGHT);
        }
    }

    @Benchmark
    public Delivery restart() throws IOException, InterruptedException, TimeoutException {
        AtomicChannel channel = new AtomicChannel(group.open(0), Party.CHANNEL, (long) PARTIES * sent - 1);
        checkState(channel.nextSequence() == sent, "the party has forgotten what it sent");
        Delivery last = channel.receiveDelivery(Party.PATIENCE);
        checkState(
                Arrays.equals(last.payload(), Messages.of(last.sender(), sent - 1, Messages.BYTES)),
                "the last message has changed");
        return last;
    }

    @TearDown(Level.Iteration)
    public void stopParty() {
        group.closeNodes();
    }

    @TearDown
    public void removeHistory() throws IOException {
        group.close();
    }
}
