package org.sintra.cli.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What a run has used of the machine.
 *
 * @param loopbackBytes all that has crossed the loopback interface, with its headers, if the system tells
 */
public record Usage(Duration parties, Duration clients, long loopbackBytes) {
    static Usage of(List<WorkerProcess> workers) {
        return new Usage(processorTime(workers, true), processorTime(workers, false), readLoopbackBytes());
    }

    Usage minus(Usage earlier) {
        return new Usage(
                parties.minus(earlier.parties), clients.minus(earlier.clients), loopbackBytes - earlier.loopbackBytes);
    }

    private static Duration processorTime(List<WorkerProcess> workers, boolean ofParties) {
        return workers.stream()
                .filter(worker -> worker.assignment().isParty() == ofParties)
                .map(WorkerProcess::processorTime)
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** All that has been sent over loopback on this machine, or 0 if that is not known. */
    public static long readLoopbackBytes() {
        try {
            return Long.parseLong(Files.readAllLines(Path.of("/sys/class/net/lo/statistics/tx_bytes"))
                    .get(0));
        } catch (IOException notLinux) {
            return 0;
        }
    }
}
