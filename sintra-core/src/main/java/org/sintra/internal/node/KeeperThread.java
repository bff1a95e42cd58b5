package org.sintra.internal.node;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The thread of a node's keeper, which computes for seconds at a time and syncs key files. It exists from the first task on. */
final class KeeperThread {
    private final ScheduledThreadPoolExecutor executor;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Consumer<Throwable> whenFailed;

    KeeperThread(String name, Consumer<Throwable> whenFailed) {
        this.whenFailed = whenFailed;
        this.executor =
                new ScheduledThreadPoolExecutor(
                        1, new DefaultThreadFactory(name, true), new ThreadPoolExecutor.DiscardPolicy()) {
                    @Override
                    protected void terminated() {
                        ended.complete(true);
                    }
                };
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Tasks with no delay run in the order of the calls. */
    @SuppressWarnings("FutureReturnValueIgnored") // What the task throws is reported.
    void after(Duration delay, Runnable task) {
        executor.schedule(() -> guarded(task), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** The future completes when it writes no more. */
    CompletableFuture<?> shutdown() {
        executor.shutdown();
        return ended;
    }

    private void guarded(Runnable task) {
        try {
            if (!executor.isShutdown()) {
                task.run();
            }
        } catch (RuntimeException | Error e) {
            executor.shutdown();
            whenFailed.accept(e);
        }
    }
}
