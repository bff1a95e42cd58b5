package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Longs;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupSpec;
import org.sintra.service.Client;

@Tag("soak")
class SnapshotIT {
    private static final int SNAPSHOT_MIB = Form.pick(16, 1024);
    private static final long SNAPSHOT_BYTES = (long) SNAPSHOT_MIB * Ballast.BLOCK_BYTES;

    /** Enough for the calls that are made during a fetch. */
    private static final long RETENTION_BYTES = Form.pick(4, 128) * (1L << 20);

    private static final int PADDING_BYTES = 250_000;
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final List<Integer> VICTIM = List.of(0);

    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    private final AtomicLong count = new AtomicLong();
    private volatile boolean isStopping;

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void aPartyThatHasLostItsDiskFetchesASnapshotWhileClientsGoOnEvenIfItIsKilledMeanwhile() throws Exception {
        DealtGroup group = DealtGroup.of(
                GroupSpec.loopback("test", FreePorts.pick(4))
                        .withRetentionBytes(RETENTION_BYTES)
                        .withClients(List.of("alice")),
                dir);
        Servers servers = new Servers(shell, party -> ballast(group.folder(party)));
        servers.start(LoadedGroup.ALL);
        try (Client client = Client.open(dir.resolve("alice"), Ballast.ID)) {
            leaveOnlyALargeSnapshot(group, servers, client);
            FutureTask<Void> calls = new FutureTask<>(() -> keepCounting(client));
            new Thread(calls).start();

            long fetched = killInMidFetch(group, servers);
            long atKill = count.get();
            servers.start(VICTIM);
            servers.await("the restoring", () -> servers.party(0).out().soFar().contains("restored " + SNAPSHOT_MIB));
            long atRestore = count.get();
            assertThat(atRestore).as("calls answered during the fetch").isGreaterThan(atKill);

            // From here on nothing is ordered without its votes.
            servers.kill(List.of(1));
            long goal = count.get() + 10;
            servers.await("further answers", () -> count.get() >= goal || calls.isDone());
            isStopping = true;
            calls.get();
            client.invoke(new byte[] {Ballast.REPORT}, TIMEOUT);
            servers.await("its count", () -> servers.party(0).out().soFar().contains("count " + count.get()));
            System.out.printf(
                    "killed after %s of %s MiB; %s calls were answered until it had restored%n",
                    fetched >> 20, SNAPSHOT_MIB, atRestore - atKill);
        }
    }

    /** Goes on until the start of the log is gone at the victim's peers, and each has certified a large snapshot. */
    private void leaveOnlyALargeSnapshot(DealtGroup group, Servers servers, Client client) throws Exception {
        count(client, 0);
        List<Path> peers = List.of(group.folder(1), group.folder(2), group.folder(3));
        List<File> firstSegments = new ArrayList<>();
        for (Path peer : peers) {
            servers.await("a log", () -> firstSegments.addAll(files(peer, ".log")));
        }
        servers.await("the log to be trimmed", () -> {
            count(client, PADDING_BYTES);
            return count.get() * PADDING_BYTES > 2 * RETENTION_BYTES
                    && firstSegments.stream().noneMatch(File::exists);
        });
        client.invoke(
                ByteBuffer.allocate(5).put(Ballast.GROW).putInt(SNAPSHOT_MIB).array(), TIMEOUT);
        servers.await("a large snapshot", () -> {
            count(client, PADDING_BYTES);
            return peers.stream().allMatch(SnapshotIT::hasLargeSnapshot);
        });
    }

    /** Returns the size of what it had fetched. Should a fetch be over before the kill lands, the disk is lost again. */
    private long killInMidFetch(DealtGroup group, Servers servers) throws Exception {
        Path folder = group.folder(0);
        servers.kill(VICTIM);
        do {
            MoreFiles.deleteRecursively(folder.resolve("journal"), RecursiveDeleteOption.ALLOW_INSECURE);
            shell.sintra("rejoin", folder, "--used-ids", Ballast.ID).awaitSuccess();
            servers.start(VICTIM);
            servers.await(
                    "a part of the snapshot",
                    () -> incomingBytes(folder) >= SNAPSHOT_BYTES / 4 || hasLargeSnapshot(folder));
            servers.kill(VICTIM);
        } while (incomingBytes(folder) == 0);
        return incomingBytes(folder);
    }

    private Void keepCounting(Client client) throws InterruptedException {
        while (!isStopping) {
            count(client, 0);
        }
        return null;
    }

    private void count(Client client, int paddingBytes) throws InterruptedException {
        byte[] result = client.invoke(Arrays.copyOf(new byte[] {Ballast.COUNT}, 1 + paddingBytes), TIMEOUT);
        assertThat(Longs.fromByteArray(result)).isEqualTo(count.incrementAndGet());
    }

    private static long incomingBytes(Path party) {
        return files(party, "incoming.data").stream().mapToLong(File::length).sum();
    }

    private static boolean hasLargeSnapshot(Path party) {
        return files(party, ".manifest").stream()
                .map(manifest ->
                        new File(manifest.getParent(), manifest.getName().replace(".manifest", ".data")))
                .anyMatch(data -> data.length() >= SNAPSHOT_BYTES);
    }

    /** With {@link File}, which does not mind files that go while it looks. */
    private static List<File> files(Path party, String suffix) {
        return Stream.of(party.resolve("journal").toFile())
                .flatMap(SnapshotIT::children)
                .flatMap(SnapshotIT::children)
                .filter(file -> file.getName().endsWith(suffix))
                .toList();
    }

    private static Stream<File> children(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream);
    }

    /** On the heap of 256 MB that every command has. */
    private static ProcessBuilder ballast(Path folder) {
        ProcessBuilder builder = Shell.command(Ballast.class.getName(), folder);
        List<String> words = builder.command();
        int jar = words.indexOf("-jar");
        words.set(jar, "-cp");
        words.set(jar + 1, words.get(jar + 1) + File.pathSeparator + System.getProperty("java.class.path"));
        return Boolean.getBoolean("sintra.long") ? Shell.optimizing(builder) : builder;
    }
}
