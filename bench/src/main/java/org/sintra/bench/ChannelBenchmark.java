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
import org.sintra.channel.AtomicChannel;
import org.sintra.internal.group.Durability;

/**
 * The messages of 32 bytes that four nodes order in a second, over loopback TCP, while all four send. An operation is one
 * message that all four have delivered in the same place; sending, reading and checking are all timed.
 *
 * <p>The four nodes share one heap of 256 MB, so each stays within that. They also share one disk, that of
 * {@code java.io.tmpdir}. One channel serves a whole fork, so that what it retains keeps growing, up to its limit.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3, time = 5)
@Measurement(iterations = 5, time = 5)
@Fork(
        value = 3,
        jvmArgsPrepend = {"-Xmx256m", "-XX:+ExitOnOutOfMemoryError"})
@SuppressWarnings("NullAway.Init") // JMH calls start first.
public class AtomicChannelBenchmark {

    static final int MESSAGES_PER_INVOCATION = 200_000;

    /** How many messages a party may have sent and not yet delivered itself. */
    @Param("5000")
    public int inFlight;

    /** As in a group file. Both run from dealt folders, so nothing else differs. */
    @Param({"sync", "memory"})
    public String durability;

    private DealtGroup group;
    private Exchange exchange;

    @Setup
    public void start() throws IOException {
        group = new DealtGroup(4, Durability.valueOf(durability.toUpperCase(Locale.ROOT)));
        exchange = new Exchange(group, AtomicChannel::new, Messages.BYTES);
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
