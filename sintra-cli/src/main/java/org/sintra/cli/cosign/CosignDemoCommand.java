package org.sintra.cli.cosign;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.security.SignatureException;
import java.util.HexFormat;
import java.util.concurrent.Callable;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.TimeoutOption;
import org.sintra.cosign.CollectiveSignature;
import org.sintra.cosign.LocalWitnesses;
import org.sintra.cosign.Roster;
import org.sintra.cosign.internal.roster.Members;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra cosign demo}: a whole roster in this process. */
@Command(
        name = "demo",
        description =
                "Starts witnesses with fresh keys on loopback TCP, has them sign a file, and verifies the result.")
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli sets the fields.
final class CosignDemoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The statement, of at most 16 MiB.")
    private Path file;

    @Option(names = "--witnesses", paramLabel = "N", description = "How many there are (default: ${DEFAULT-VALUE}).")
    private int count = 100;

    @Option(
            names = "--down",
            paramLabel = "K",
            description = "How many of them, chosen at random, are stopped first (default: 0).")
    private int down;

    @Option(
            names = "--json",
            description = "Print one object, with the message, the signers' keys and the signature in hex.")
    private boolean printsJson;

    @Mixin
    private TimeoutOption timeout;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (count < 1 || count > Members.MAX_SIZE) {
            throw new ParameterException(
                    spec.commandLine(), "--witnesses must be from 1 to " + Members.MAX_SIZE + ", not " + count);
        }
        if (down < 0 || down > count) {
            throw new ParameterException(spec.commandLine(), "--down must be from 0 to " + count + ", not " + down);
        }
        if (count - down < Members.quorumOf(count)) {
            throw new IOException("with %s of %s witnesses down, the threshold of %s is out of reach"
                    .formatted(down, count, Members.quorumOf(count)));
        }
        byte[] statement = Statements.read(file);
        try (LocalWitnesses local = LocalWitnesses.start(count, index -> (collector, asked) -> true)) {
            new SecureRandom()
                    .ints(1, Math.max(2, count))
                    .distinct()
                    .limit(down)
                    .forEach(index -> local.witness(index).close());
            Stopwatch watch = Stopwatch.createStarted();
            CollectiveSignature signature = Statements.collect(
                    local.witness(0), statement, local.roster().threshold(), timeout.get());
            long millis = watch.elapsed().toMillis();
            local.roster().verify(statement, signature);
            LineWriter out = LineWriter.toStandardOutput();
            out.write(
                    printsJson
                            ? json(local.roster(), signature, millis)
                            : "%s of %s witnesses signed %s bytes in %s ms, with %s down. The signature verifies:\n%s"
                                    .formatted(
                                            signature.signers().size(),
                                            count,
                                            statement.length,
                                            millis,
                                            down,
                                            HexFormat.of().formatHex(signature.aggregate())));
            out.flush();
        } catch (UncheckedIOException | SignatureException e) {
            throw new IOException(Throwables.getRootCause(e).getMessage(), e);
        }
        return ExitCode.OK;
    }

    private String json(Roster roster, CollectiveSignature signature, long millis) {
        HexFormat hex = HexFormat.of();
        return new Gson()
                .toJson(ImmutableMap.of(
                        "message",
                        hex.formatHex(signature.message()),
                        "signers",
                        signature.signers().stream()
                                .map(roster::publicKey)
                                .map(hex::formatHex)
                                .toList(),
                        "signature",
                        hex.formatHex(signature.aggregate()),
                        "witnesses",
                        count,
                        "down",
                        down,
                        "threshold",
                        roster.threshold(),
                        "millis",
                        millis));
    }
}
