package org.sintra.internal.node;

import com.google.common.collect.Comparators;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.sintra.internal.group.Durability;
import org.sintra.internal.runtime.Scheduler;

/**
 * A node's threads. The protocol thread also serves the sockets, so nothing queues between them and a slow node holds
 * its peers back by TCP. Workers do costly or foreign computations; callbacks run the application's code.
 */
final class NodeThreads implements Scheduler {
    /** A slot's leader needs one and a half round trips. The rest is room for its load and for jitter. */
    private static final int HEDGE_ROUND_TRIPS = 4;

    /** On a fast network, pauses of the JVM and the operating system outweigh the round trip. */
    private static final Duration MIN_HEDGE_DELAY = Duration.ofMillis(20);

    /** The longest that a dead leader can hold up a slot, whatever the measures say. */
    private static final Duration MAX_HEDGE_DELAY = Duration.ofSeconds(2);

    private static final int CALLBACK_THREADS = 2;

    /** So many instances can sync at once, which lets the file system join their flushes. */
    private static final int DISK_THREADS = 4;

    /** A pool adds a thread for each one that waits for a future or a channel, up to this many. */
    private static final int MAX_POOL_THREADS = 64;

    private static final Logger LOG = LogManager.getLogger(NodeThreads.class);

    private final Queue<Runnable> dueCallbacks = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> inputs = new ArrayDeque<>(); // Guarded by itself.
    private final EventLoop loop;
    private final ForkJoinPool workers;
    private final ForkJoinPool callbacks;
    private final ThreadPoolExecutor disk;
    private final CompletableFuture<Boolean> diskAtRest = new CompletableFuture<>();
    private final Durability durability;
    private final Consumer<Throwable> whenWorkFails;

    /** How long a commit takes, smoothed. Threads may overwrite each other's measures, which does no harm. */
    private volatile long commitNanos;

    NodeThreads(String name, Durability durability, Consumer<Throwable> whenWorkFails) {
        this.durability = durability;

        this.loop = new SingleThreadIoEventLoop(
                null, new DefaultThreadFactory(name + "-protocol"), NioIoHandler.newFactory());
        this.workers = pool(name + "-worker", Math.min(Runtime.getRuntime().availableProcessors(), MAX_POOL_THREADS));
        this.callbacks = pool(name + "-callback", CALLBACK_THREADS);
        this.disk =
                new ThreadPoolExecutor(
                        DISK_THREADS,
                        DISK_THREADS,
                        0,
                        TimeUnit.SECONDS,
                        new LinkedBlockingQueue<>(),
                        new DefaultThreadFactory(name + "-disk", true)) {
                    @Override
                    protected void terminated() {
                        diskAtRest.complete(true);
                    }
                };
        this.whenWorkFails = whenWorkFails;
    }

    EventLoop loop() {
        return loop;
    }

    @Override
    public void soon(Runnable task) {
        try {
            loop.execute(() -> runOrReport(task));
        } catch (RejectedExecutionException e) {
            // The node has closed, and every caller that waits has been told.
        }
    }

    /**
     * Runs a task from the application on the protocol thread, in the order of the calls. The sockets are served between
     * one lot of inputs and the next, so that a busy sender cannot starve them.
     */
    void input(Runnable task) {
        synchronized (inputs) {
            if (inputs.isEmpty()) {
                after(Duration.ZERO, this::runInputs);
            }
            if (!loop.isShuttingDown()) {
                inputs.add(task);
            }
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // What the task throws is reported.
    public void after(Duration delay, Runnable task) {
        try {
            loop.schedule(() -> runOrReport(task), delay.toNanos(), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException e) {
            // As above.
        }
    }

    @Override
    public void offload(Work work) {
        workers.execute(() -> perform(work));
    }

    @Override
    public void persist(Work work) {
        if (durability == Durability.MEMORY) {
            // It waits for nothing, and takes less time than to wake a thread.
            perform(work);
            return;
        }
        disk.execute(() -> {
            long start = System.nanoTime();
            perform(work);
            commitNanos = (7 * commitNanos + System.nanoTime() - start) / 8;
        });
    }

    @Override
    public void read(Work work) {
        try {
            disk.execute(() -> perform(work));
        } catch (RejectedExecutionException e) {
            // The node has closed, and every caller that waits has been told.
        }
    }

    private void perform(Work work) {
        try {
            soon(work.run());
        } catch (IOException | RuntimeException | Error e) {
            // The shutdown interrupts a read of the journal, which is no failure of the disk.
            if (!workers.isShutdown()) {
                soon(() -> whenWorkFails.accept(e));
            }
        }
    }

    @Override
    public Duration hedgeDelay(Duration roundTrip) {
        return Comparators.max(
                MIN_HEDGE_DELAY,
                Comparators.min(
                        MAX_HEDGE_DELAY, roundTrip.plusNanos(commitNanos).multipliedBy(HEDGE_ROUND_TRIPS)));
    }

    /**
     * Runs the application's code: on a callback thread, or on the caller's once there is no protocol thread. Callbacks
     * start in the order of the calls. Left to itself the pool would prefer those that its own threads have queued, so
     * two busy subscribers would starve all others.
     */
    void callback(Runnable task) {
        dueCallbacks.add(task);
        try {
            callbacks.execute(this::runOldestCallback);
        } catch (RejectedExecutionException e) {
            runOldestCallback();
        }
    }

    /** Completes when the condition holds or the time is up. It is tested on the protocol thread. */
    CompletableFuture<Void> until(BooleanSupplier condition, Duration limit) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        long deadline = System.nanoTime() + limit.toNanos();
        input(() -> poll(condition, deadline, done));
        return done;
    }

    /** Lets the threads end. Callbacks that are due still run. The future completes when nothing writes any more. */
    @SuppressWarnings("FutureReturnValueIgnored") // The loop ends as soon as the caller's task does.
    CompletableFuture<?> shutdown() {
        disk.shutdown();
        workers.shutdownNow();
        callbacks.shutdown();
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        return diskAtRest;
    }

    private void runInputs() {
        List<Runnable> lot;
        synchronized (inputs) {
            lot = List.copyOf(inputs);
            inputs.clear();
        }
        lot.forEach(this::runOrReport);
    }

    /** The event loop would swallow what a task throws, and leave the node half dead. */
    private void runOrReport(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            whenWorkFails.accept(e);
        }
    }

    private void runOldestCallback() {
        try {
            dueCallbacks.remove().run();
        } catch (RuntimeException | Error e) {
            LOG.error("A callback threw", e);
        }
    }

    private void poll(BooleanSupplier condition, long deadline, CompletableFuture<Void> done) {
        if (condition.getAsBoolean() || System.nanoTime() - deadline >= 0) {
            done.complete(null);
        } else {
            after(Duration.ofMillis(5), () -> poll(condition, deadline, done));
        }
    }

    private static ForkJoinPool pool(String name, int threads) {
        ForkJoinPool.ForkJoinWorkerThreadFactory factory = pool -> {
            ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
            thread.setName(name);
            return thread;
        };
        return new ForkJoinPool(
                threads, factory, null, true, 0, MAX_POOL_THREADS, 1, pool -> true, 1, TimeUnit.MINUTES);
    }
}
