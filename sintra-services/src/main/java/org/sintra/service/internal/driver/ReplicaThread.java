package org.sintra.service.internal.driver;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** The one thread of a replica. After each lot of tasks it does its standing work, and the first failure ends it. */
final class ReplicaThread {
    @FunctionalInterface
    interface Task {
        void run() throws IOException;
    }

    /** Returns whether there is more of it. */
    @FunctionalInterface
    interface Work {
        boolean run() throws IOException;
    }

    private final ScheduledThreadPoolExecutor executor;
    private final Work work;
    private final Consumer<Throwable> whenFailed;
    private final AtomicBoolean isWorkDue = new AtomicBoolean();

    ReplicaThread(String name, Work work, Consumer<Throwable> whenFailed) {
        this.executor = new ScheduledThreadPoolExecutor(
                1, new DefaultThreadFactory(name, true), new ThreadPoolExecutor.DiscardPolicy());
        this.executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        this.work = work;
        this.whenFailed = whenFailed;
    }

    void post(Task task) {
        after(Duration.ZERO, task);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // What the task throws is reported.
    void after(Duration delay, Task task) {
        executor.schedule(
                () -> guarded(() -> {
                    task.run();
                    wake();
                }),
                delay.toNanos(),
                TimeUnit.NANOSECONDS);
    }

    void wake() {
        if (isWorkDue.compareAndSet(false, true)) {
            executor.execute(() -> guarded(() -> {
                isWorkDue.set(false);
                if (work.run()) {
                    wake();
                }
            }));
        }
    }

    private void guarded(Task task) {
        try {
            if (!executor.isShutdown()) {
                task.run();
            }
        } catch (Throwable e) {
            executor.shutdown();
            whenFailed.accept(e);
        }
    }
}
