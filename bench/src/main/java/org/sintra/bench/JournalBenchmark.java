package org.sintra.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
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
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.FileDisk;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** How long a commit takes, with its sync, on the disk of {@code java.io.tmpdir}. Each adds one record and drops the one before. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsPrepend = "-Xmx256m")
@SuppressWarnings("NullAway.Init") // JMH calls open first.
public class JournalBenchmark {
    private static final long RETENTION_BYTES = 256 << 20;

    /** A vote, or a full batch. */
    @Param({"128", "262144"})
    public int bytes;

    private Path folder;
    private Journal journal;
    private InstanceLog log;
    private Bytes record;
    private long commits;

    @Setup
    public void open() throws IOException {
        folder = Files.createTempDirectory("sintra-bench-");
        journal = Journal.on(new FileDisk(folder), new SecureRandom(), Optional.empty());
        log = journal.open(Hash.of(), RETENTION_BYTES).log();
        record = Bytes.wrap(Messages.of(0, 0, bytes));
        log.commit(List.of(new Change.Keep(0, record)), Long.MAX_VALUE);
    }

    @Benchmark
    public Extent commit() throws IOException {
        return log.commit(List.of(new Change.Drop(commits), new Change.Keep(++commits, record)), Long.MAX_VALUE);
    }

    @TearDown
    public void remove() throws IOException {
        journal.close();
        // Nobody else can write to a temporary folder, so nobody can slip a link into it.
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
