package org.sintra.cli.demo;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.StandardError;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.text.Printable;

/** The folder and the processes of a demo. Any thread may close it at any time, and then nothing is left. */
final class Stage implements AutoCloseable {
    private static final Duration POLL_PERIOD = Duration.ofMillis(20);
    private static final String KEYS = "keys";

    private final Function<Path, List<String>> partyCommand;
    private final Duration patience;
    private final List<PartyProcess> parties = new ArrayList<>();

    /** The parties print the same lines, so one copy of each is enough. */
    private final Interner<String> printedLines = Interners.newStrongInterner();

    private @Nullable Path folder;
    private boolean isClosed;

    /**
     * Starts nothing yet.
     *
     * @param partyCommand the command line that runs the party of a folder
     * @param patience how long the parties may go without progress
     */
    Stage(Function<Path, List<String>> partyCommand, Duration patience) {
        this.partyCommand = partyCommand;
        this.patience = patience;
    }

    @FunctionalInterface
    interface Preparation {
        void writeInto(Path folder) throws IOException;
    }

    /** Deals the group's keys into a temporary folder, and starts a process for each party. */
    synchronized List<PartyProcess> start(GroupSpec group) throws IOException {
        prepare(root -> KeyFolders.write(root.resolve(KEYS), Dealer.deal(group, new SecureRandom())));
        for (PartySpec party : group.parties()) {
            launch(KEYS, party);
        }
        return List.copyOf(parties);
    }

    /** Makes the temporary folder. */
    synchronized void prepare(Preparation preparation) throws IOException {
        checkOpen();
        try {
            folder = Files.createTempDirectory("sintra-demo-");
        } catch (IOException e) {
            throw new IOException("cannot make a temporary folder: " + Printable.of(e.toString()), e);
        }
        preparation.writeInto(folder);
    }

    synchronized Path folder() {
        return requireNonNull(folder);
    }

    /** Starts another process on the folder of a party whose process has ended. */
    PartyProcess restart(PartySpec party) throws IOException {
        return launch(KEYS, party);
    }

    /** Starts a party of the group that has been dealt into this subfolder. */
    @CanIgnoreReturnValue
    synchronized PartyProcess launch(String group, PartySpec party) throws IOException {
        checkOpen();
        Path keys = folder().resolve(group);
        PartyProcess started = PartyProcess.start(
                party,
                partyCommand.apply(keys.resolve(party.name())),
                keys.resolve(party.name() + ".log"),
                printedLines);
        parties.add(started);
        return started;
    }

    /** Waits until each of the parties has printed so many lines; fails if one ends or all stand still. */
    void awaitDeliveries(List<PartyProcess> alive, int lines) throws IOException, InterruptedException {
        long progress = -1;
        long deadline = 0;
        while (alive.stream().anyMatch(party -> party.deliveries() < lines)) {
            Thread.sleep(POLL_PERIOD.toMillis());
            checkRunning(alive);
            long now = alive.stream()
                    .mapToLong(party -> Math.min(party.deliveries(), lines))
                    .sum();
            if (now > progress) {
                progress = now;
                deadline = System.nanoTime() + patience.toNanos();
            } else if (System.nanoTime() - deadline > 0) {
                PartyProcess last = Collections.min(alive, Comparator.comparingInt(PartyProcess::deliveries));
                throw new IOException("no progress for %s s: %s has delivered %s of %s lines%s"
                        .formatted(patience.toSeconds(), last.name(), last.deliveries(), lines, last.lastWords()));
            }
        }
    }

    /** Sends the parties SIGTERM, and waits for all that they print. */
    void stop(List<PartyProcess> alive) throws IOException, InterruptedException {
        checkRunning(alive);
        alive.forEach(PartyProcess::terminate);
        for (PartyProcess party : alive) {
            if (!party.awaitEnd(patience)) {
                throw new IOException("%s did not stop within %s s".formatted(party.name(), patience.toSeconds()));
            }
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        parties.forEach(PartyProcess::kill);
        if (folder != null) {
            try {
                // Nobody else can write to a temporary folder, so nobody can slip a link into it.
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException e) {
                StandardError.say("cannot remove " + Printable.of(folder + ": " + e.getMessage()));
            }
            folder = null;
        }
    }

    private synchronized void checkRunning(List<PartyProcess> alive) throws IOException {
        checkOpen();
        for (PartyProcess party : alive) {
            party.checkRunning();
        }
    }

    private void checkOpen() throws IOException {
        if (isClosed) {
            throw new IOException("the demo was stopped");
        }
    }
}
