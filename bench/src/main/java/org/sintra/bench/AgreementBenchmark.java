package org.sintra.bench;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.sintra.Node;
import org.sintra.agreement.Agreement;
import org.sintra.agreement.ArrayAgreement;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.agreement.ValidatedAgreement;
import org.sintra.internal.group.Durability;
import org.sintra.internal.wire.Bytes;

/** How long four nodes take from opening an agreement until all have decided, over loopback TCP. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 5)
@Measurement(iterations = 5, time = 2)
@Fork(
        value = 1,
        jvmArgsPrepend = {"-Xmx256m", "-XX:+UseSerialGC"})
@SuppressWarnings("NullAway.Init") // JMH calls start first.
public class AgreementBenchmark {
    /** As in a group file. */
    @Param("sync")
    public String durability;

    private DealtGroup group;
    private List<Node> nodes;
    private long agreements;

    @Setup
    public void start() throws IOException {
        group = new DealtGroup(4, Durability.of(durability));
        nodes = group.openAll();
    }

    /** Two parties propose each bit. */
    @Benchmark
    public boolean binary() throws InterruptedException, TimeoutException {
        return agree(
                BinaryAgreement::new, (agreement, party) -> agreement.propose(party % 2 == 0), Function.identity());
    }

    /** Likewise, with proofs. */
    @Benchmark
    public boolean validated() throws InterruptedException, TimeoutException {
        return agree(
                ValidatedAgreement::new,
                (agreement, party) -> agreement.propose(party % 2 == 0, valueOf(party), (bit, proof) -> true),
                Function.identity());
    }

    /** Each party proposes 32 bytes of its own. */
    @Benchmark
    public Bytes array() throws InterruptedException, TimeoutException {
        return agree(
                ArrayAgreement::new,
                (agreement, party) -> agreement.propose(valueOf(party), value -> true),
                Bytes::wrap);
    }

    @TearDown
    public void stop() throws IOException {
        group.close();
    }

    private <V, A extends Agreement<V>, C> C agree(
            BiFunction<Node, String, A> opener, ObjIntConsumer<A> proposer, Function<V, C> comparable)
            throws InterruptedException, TimeoutException {
        String id = "agreement " + agreements++;
        List<A> opened = nodes.stream().map(node -> opener.apply(node, id)).toList();
        IntStream.range(0, opened.size()).forEach(party -> proposer.accept(opened.get(party), party));
        Set<C> decisions = new HashSet<>();
        for (A agreement : opened) {
            decisions.add(comparable.apply(agreement.decide(Party.PATIENCE)));
        }
        checkState(decisions.size() == 1, "the parties decided %s", decisions);
        return decisions.iterator().next();
    }

    private static byte[] valueOf(int party) {
        return Messages.of(party, 0, Messages.BYTES);
    }
}
