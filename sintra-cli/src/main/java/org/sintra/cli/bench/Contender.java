package org.sintra.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.sintra.cli.load.Setup;
import org.sintra.cli.load.Worker;

/** A system whose speed is measured. */
public interface Contender {
    /** Its {@code main} makes a {@link Worker}, and joins that to the system. */
    Class<?> worker();

    /** Writes what the workers need into a folder. Each party listens on one port, and is reached on the other. */
    void prepare(Setup setup, Path folder, List<Integer> listeningPorts, List<Integer> reachedPorts) throws IOException;

    /** What its JVMs need beside the usual options, which these override. */
    default List<String> jvmOptions() {
        return List.of();
    }
}
