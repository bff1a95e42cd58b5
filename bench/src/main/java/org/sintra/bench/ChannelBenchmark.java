package org.sintra.bench;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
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
import org.sintra.cli.io.ChannelKind;
import org.sintra.internal.group.Durability;

/**
 * The messages that four nodes deliver in a second, over loopback TCP, while all four send. An operation is one message that
 * all four have delivered, in the same place if the channel promises that; sending, reading and checking are all timed.
 *
 * <p>The four nodes share one heap, and one disk, that of {@code java.io.tmpdir}. One channel serves a whole fork, so that
 * what it retains keeps growing, up to its limit.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 5, time = 5)
@Measurement(iterations = 5, time = 3)
@Fork(
        value = 1,
        jvmArgsPrepend = {"-Xms1g", "-Xmx1g", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError"})
@SuppressWarnings("NullAway.Init") // JMH calls start first.
public class ChannelBenchmark {
    static final int MESSAGES_PER_INVOCATION = 100_000;

    @Param({"atomic", "secure", "reliable", "consistent"})
    public String channel;

    @Param({"32", "1024"})
    public int bytes;

    /** As in a group file. */
    @Param("sync")
    public String durability;

    /** How many messages a party may have sent and not yet delivered itself. */
    @Param("5000")
    public int inFlight;

    private DealtGroup group;
    private Exchange exchange;

    @Setup
    public void start() throws IOException {
        group = new DealtGroup(4, Durability.of(durability));
        exchange = new Exchange(group, ChannelKind.valueOf(channel.toUpperCase(Locale.ROOT)), bytes);
    }

    @Benchmark
    @OperationsPerInvocation(MESSAGES_PER_INVOCATION)
    public List<Transcript> deliver() throws InterruptedException, ExecutionException {
        return exchange.deliver(MESSAGES_PER_INVOCATION, inFlight);
    }

    @TearDown
    public void stop() throws IOException {
        exchange.close();
        group.close();
    }
}
