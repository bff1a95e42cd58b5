package org.sintra.internal.node;

import com.google.common.base.Suppliers;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/** Gives a node's status to its application, and to its operator. */
final class StatusDesk {
    /** To measure the disk takes a look at every file, and the commands ask for the status ten times a second. */
    private static final Duration DISK_FIGURE_AGE = Duration.ofSeconds(5);

    private final NodeThreads threads;
    private final EpochWatch watch;
    private final Supplier<Outlook> report;
    private final Supplier<Long> diskBytes;
    private final StatusRequests requests = new StatusRequests(Remote.stamp());

    /** The report is made on the protocol thread, and leaves the disk to be measured here. */
    StatusDesk(NodeThreads threads, EpochWatch watch, Disk disk, Supplier<Outlook> report) {
        this.threads = threads;
        this.watch = watch;
        this.report = report;
        this.diskBytes = Suppliers.memoizeWithExpiration(disk::bytesOnDisk, DISK_FIGURE_AGE);
    }

    /** Waits for the protocol thread, unless the node stops first. */
    Outlook ask(CompletableFuture<?> stopped, Supplier<Outlook> whenStopped) {
        CompletableFuture<Outlook> reports = new CompletableFuture<>();
        threads.soon(() -> reports.complete(report.get()));
        CompletableFuture.anyOf(reports, stopped).join();
        return (reports.isDone() ? reports.join() : whenStopped.get()).withDiskBytes(diskBytes.get());
    }

    /** On the keeper's thread, which must not wait for the protocol thread. */
    void answer(Order order, Consumer<Optional<Bytes>> reply) {
        if (watch.whenAdmitted().isDone()
                && requests.admits(order, watch.membership().secrets(), Remote.stamp())) {
            long used = diskBytes.get();
            threads.soon(() -> reply.accept(Optional.of(
                    report.get().withDiskBytes(used).write(new Encoder()).toBytes())));
        } else {
            reply.accept(Optional.empty());
        }
    }
}
