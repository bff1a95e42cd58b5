package org.sintra.bench;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.internal.group.Durability;

/** What encryption costs: {@link AtomicChannelBenchmark} with messages of 1 KiB, on an atomic and on a secure channel. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 5, time = 5)
@Measurement(iterations = 5, time = 4)
@Fork(
        value = 2,
        jvmArgsPrepend = {"-Xms1g", "-Xmx1g", "-XX:+ExitOnOutOfMemoryError"})
@SuppressWarnings("NullAway.Init") // JMH calls start first.
public class SecureChannelBenchmark {
    static final int MESSAGES_PER_INVOCATION = 100_000;

    @Param({"atomic", "secure"})
    public String channel;

    @Param("1024")
    public int bytes;

    /** How many messages a party may have sent and not yet delivered itself. */
    @Param("5000")
    public int inFlight;

    private DealtGroup group;
    private Exchange exchange;

    @Setup
    public void start() throws IOException {
        group = new DealtGroup(4, Durability.SYNC);
        exchange = new Exchange(group, channel.equals("secure") ? SecureAtomicChannel::new : AtomicChannel::new, bytes);
    }

    @Benchmark
    @OperationsPerInvocation(MESSAGES_PER_INVOCATION)
    public List<Transcript> order() throws InterruptedException, ExecutionException {
        return exchange.order(MESSAGES_PER_INVOCATION, inFlight);
    }

    @TearDown
    public void stop() throws IOException {
        exchange.close();
        group.close();
    }
}
