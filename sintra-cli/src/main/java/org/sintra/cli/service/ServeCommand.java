package org.sintra.cli.service;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.sintra.Node;
import org.sintra.cli.io.ParentOption;
import org.sintra.cli.io.QuorumWatch;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.passphrase.UnlockOptions;
import org.sintra.cli.status.MetricsOption;
import org.sintra.internal.api.Insides;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.internal.text.Printable;
import org.sintra.service.ReplicatedService;
import org.sintra.service.SigningService;
import org.sintra.service.Sites;
import org.sintra.service.internal.kv.KeyValueStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR/NAME", description = "The party's folder, as 'sintra deal' wrote it.")
    private Path folder;

    @Option(
            names = "--secure",
            description =
                    "Clients encrypt, and no party sees a request before it is ordered. All parties or none give it.")
    private boolean isSecure;

    @Option(
            names = "--sites",
            paramLabel = "FILE",
            description = "The sites that run the store together, for a group with site = true.")
    private @Nullable Path sitesFile;

    @Mixin
    private ParentOption parent;

    @Mixin
    private MetricsOption metrics;

    @Mixin
    private IdOption service;

    @Mixin
    private UnlockOptions keys;

    private volatile boolean isSignalled;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String id = service.get();
        if (isSecure && sitesFile != null) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--secure does not go with --sites: a site reads a request before the sites order it");
        }
        Optional<Sites> sites = sitesFile == null ? Optional.empty() : Optional.of(Sites.read(sitesFile));
        try (Node node = keys.openNode(folder)) {
            CompletableFuture<String> stopped = start(node, id, sites).whenStopped();
            if (node.group().signingKey().isPresent()) {
                stopped = stopped.applyToEither(startSigning(node).whenStopped(), reason -> reason);
            }
            metrics.serve(node);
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

    private ReplicatedService start(Node node, String id, Optional<Sites> sites) throws IOException {
        if (sites.isEmpty()
                && Insides.of(node, NodeRuntime.class)
                        .membership()
                        .group()
                        .spec()
                        .site()) {
            throw new IOException("this group is a site; name all the sites with --sites FILE");
        }
        try {
            if (sites.isPresent()) {
                return ReplicatedService.startAtSite(node, id, new KeyValueStore(), sites.get());
            }
            return isSecure
                    ? ReplicatedService.startSecure(node, id, new KeyValueStore())
                    : ReplicatedService.start(node, id, new KeyValueStore());
        } catch (UncheckedIOException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
        } catch (IllegalStateException e) {
            throw new IOException(
                    e.getMessage() + "; give --secure and --sites as in earlier runs, or another --id", e);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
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
    private String watch(Node node, CompletableFuture<String> stopped) throws IOException, InterruptedException {
        QuorumWatch quorum = new QuorumWatch(StandardError::say);
        Stopwatch running = Stopwatch.createStarted();
        while (!parent.isOrphan()) {
            try {
                return stopped.get(WATCH_PERIOD.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillServing) {
                quorum.check(running.elapsed(), node.status(), node.group().faults());
            } catch (ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }
        return "the process that started it has ended";
    }

    private void stopOnSignal(Node node) {
        isSignalled = true;
        node.close();
    }
}
