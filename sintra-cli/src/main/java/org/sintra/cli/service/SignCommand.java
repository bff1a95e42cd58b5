package org.sintra.cli.service;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.io.TimeoutOption;
import org.sintra.internal.keys.Problems;
import org.sintra.internal.text.Printable;
import org.sintra.service.RequestException;
import org.sintra.service.SigningClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sintra sign}: gets a file signed by the group. */
@Command(
        name = "sign",
        description = {
            "Gets a file signed by the group's signing service.",
            "Check the result with: openssl dgst -sha256 -verify DIR/public/signing.pem -signature SIGNATURE FILE"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SignCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "DIR/CLIENT", description = "A client's folder.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to sign, of any size.")
    private Path file;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "SIGNATURE",
            description = "The file to write. One that is there is replaced.")
    private Path out;

    @Mixin
    private TimeoutOption timeout;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Files.exists(out) && Files.exists(file) && Files.isSameFile(file, out)) {
            throw Problems.at(out, "this is the file to sign; name another for the signature");
        }
        byte[] signature;
        try (SigningClient client = SigningClient.open(folder)) {
            client.onBadShare(party ->
                    StandardError.say("warning: the party " + Printable.quoted(party) + " has sent a bad share"));
            signature = sign(client);
        } catch (RequestException e) {
            throw new IOException(e.getMessage(), e);
        }
        try {
            Files.write(out, signature);
        } catch (IOException e) {
            throw Problems.at(out, "cannot be written", e);
        }
        return ExitCode.OK;
    }

    private byte[] sign(SigningClient client) throws IOException, InterruptedException {
        try (InputStream in = Files.newInputStream(file)) {
            return client.sign(in, timeout.get());
        } catch (IOException e) {
            throw Problems.at(file, "cannot be read", e);
        }
    }
}
