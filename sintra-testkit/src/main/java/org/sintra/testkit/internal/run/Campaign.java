package org.sintra.testkit.internal.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Runs many seeds, on all cores, and hands over their outcomes in the order of the seeds. */
public final class Campaign {
    /** The runs that may be ahead of the oldest unfinished one, for each thread. */
    private static final int RUNS_AHEAD = 64;

    private Campaign() {}

    /** Runs the plans until the listener returns false. */
    public static void run(Iterator<Plan> plans, Predicate<Outcome> listener) throws InterruptedException {
        run(plans, Simulation::run, listener);
    }

    /** Likewise, for any kind of run. */
    public static <P, O> void run(Iterator<P> plans, Function<P, O> simulation, Predicate<O> listener)
            throws InterruptedException {
        int threads = Runtime.getRuntime().availableProcessors();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            Deque<Future<O>> running = new ArrayDeque<>();
            do {
                while (plans.hasNext() && running.size() < threads * RUNS_AHEAD) {
                    P plan = plans.next();
                    running.add(pool.submit(() -> simulation.apply(plan)));
                }
            } while (!running.isEmpty() && listener.test(running.removeFirst().get()));
        } catch (ExecutionException e) {
            throw new IllegalStateException("the simulator failed", e.getCause());
        } finally {
            pool.shutdownNow();
        }
    }

    /** The plans of so many seeds, from the first on. */
    public static Iterator<Plan> seeds(long first, long count) {
        return LongStream.range(0, count)
                .mapToObj(offset -> Plan.of(first + offset))
                .iterator();
    }
}
