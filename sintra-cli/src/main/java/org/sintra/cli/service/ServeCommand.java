package org.sintra.cli.service;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.sintra.Node;
import org.sintra.cli.io.QuorumWatch;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.passphrase.UnlockOptions;
import org.sintra.internal.text.Printable;
import org.sintra.service.ReplicatedService;
import org.sintra.service.SigningService;
import org.sintra.service.internal.kv.KeyValueStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sintra serve}: runs one party with the key-value store. */
@Command(
        name = "serve",
        description = {
            "Runs one party with the built-in key-value store.",
            "Clients call it with 'sintra kv', on the party's own port. It serves until it is stopped.",
            "If the group has a signing key, it also signs whatever an admitted client asks for with 'sintra sign'."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ServeCommand implements Callable<Integer> {
    private static final Duration WATCH_PERIOD = Duration.ofMillis(100);

    @Parameters(paramLabel = "DIR/NAME", description = "The party's folder, as 'sintra deal' wrote it.")
    private Path folder;

    @Option(
            names = "--secure",
            description =
                    "Clients encrypt, and no party sees a request before it is ordered. All parties or none give it.")
    private boolean isSecure;

    @Mixin
    private IdOption service;

    @Mixin
    private UnlockOptions keys;

    private volatile boolean isSignalled;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String id = service.get();
        try (Node node = keys.openNode(folder)) {
            CompletableFuture<String> stopped = start(node, id).whenStopped();
            if (node.group().signingKey().isPresent()) {
                stopped = stopped.applyToEither(startSigning(node).whenStopped(), reason -> reason);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stopOnSignal(node), "sintra-stop"));
            StandardError.say("%s serves the key-value store %s%s"
                    .formatted(
                            node.group().partyName(node.index()),
                            Printable.quoted(id),
                            node.group().signingKey().isPresent() ? " and the signing service" : ""));
            String reason = watch(node, stopped);
            if (!isSignalled) {
                throw new IOException(reason);
            }
            return ExitCode.OK;
        }
    }

    private ReplicatedService start(Node node, String id) throws IOException {
        try {
            return isSecure
                    ? ReplicatedService.startSecure(node, id, new KeyValueStore())
                    : ReplicatedService.start(node, id, new KeyValueStore());
        } catch (UncheckedIOException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
        } catch (IllegalStateException e) {
            throw new IOException(e.getMessage() + "; give --secure as in earlier runs, or another --id", e);
        }
    }

    private static SigningService startSigning(Node node) throws IOException {
        try {
            return SigningService.start(node);
        } catch (UncheckedIOException | IllegalStateException e) {
            throw new IOException("cannot start the signing service: " + e.getMessage(), e);
        }
    }

    /** Reports on the quorum until the replica stops, and returns why it has. */
    private static String watch(Node node, CompletableFuture<String> stopped) throws IOException, InterruptedException {
        QuorumWatch quorum = new QuorumWatch(StandardError::say);
        Stopwatch running = Stopwatch.createStarted();
        while (true) {
            try {
                return stopped.get(WATCH_PERIOD.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillServing) {
                quorum.check(running.elapsed(), node.status(), node.group().faults());
            } catch (ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private void stopOnSignal(Node node) {
        isSignalled = true;
        node.close();
    }
}
