package org.sintra.testkit;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import org.sintra.internal.text.Printable;
import org.sintra.service.StateMachine;
import org.sintra.testkit.internal.run.Plan;
import org.sintra.testkit.internal.run.Simulation;
import org.sintra.testkit.internal.service.ServiceScenario;
import org.sintra.testkit.internal.service.Subject;

/**
 * Runs a {@link StateMachine} as a service of four simulated parties, with crashes, broken connections, a Byzantine party and
 * several clients. It uses no sockets, files or threads, and a seed gives the same run every time.
 *
 * <pre>{@code
 * StateMachineCheck.of(Bank::new, random -> ("deposit " + random.nextInt(100)).getBytes(UTF_8))
 *         .withQueries(random -> "balance".getBytes(UTF_8))
 *         .run(20);
 * }</pre>
 *
 * <p>It finds a machine that is not deterministic, a snapshot that leaves something out, and a query that changes the state.
 * The clients are called {@code alice}, {@code bob} and {@code guest}. Instances are immutable.
 */
public final class StateMachineCheck {
    /** Small enough that most snapshots have several, and large enough for a state of 32 MiB. */
    private static final int CHUNK_BYTES = 1 << 10;

    private final Subject subject;

    private StateMachineCheck(Subject subject) {
        this.subject = subject;
    }

    /**
     * A check with commands alone.
     *
     * @param machines makes a new, empty machine at each call, which shares nothing with the others
     * @param commands makes a command, and takes all its choices from the given source
     */
    public static StateMachineCheck of(Supplier<? extends StateMachine> machines, Function<Random, byte[]> commands) {
        return new StateMachineCheck(
                new Subject(machines::get, requireNonNull(commands), Optional.empty(), CHUNK_BYTES));
    }

    /** A check whose clients also send these queries, both ordered and stale. */
    public StateMachineCheck withQueries(Function<Random, byte[]> queries) {
        return new StateMachineCheck(
                new Subject(subject.machines(), subject.commands(), Optional.of(queries), CHUNK_BYTES));
    }

    /**
     * Runs so many seeds, from 0 on. Each has some dozens of requests.
     *
     * @throws AssertionError at the first that fails, with that seed and the cause
     */
    public void run(int seeds) {
        checkArgument(seeds > 0, "the number of seeds must be positive, and is %s", seeds);
        for (int seed = 0; seed < seeds; seed++) {
            runSeed(seed);
        }
    }

    /**
     * Runs one seed, such as one that has failed.
     *
     * @throws AssertionError if it fails, with the seed and the cause
     */
    public void runSeed(long seed) {
        Optional<? extends Throwable> failure;
        try {
            failure = Simulation.run(
                            Plan.ofSmallService(seed),
                            world -> new ServiceScenario(world, "check", false, subject),
                            null)
                    .violation();
        } catch (RuntimeException | AssertionError e) {
            Throwable root = Throwables.getRootCause(e);
            throw new AssertionError("seed " + seed + " fails on " + Printable.of(root.toString()), e);
        }
        failure.ifPresent(cause -> {
            throw new AssertionError("seed " + seed + " fails on " + cause.getMessage(), cause);
        });
    }
}
