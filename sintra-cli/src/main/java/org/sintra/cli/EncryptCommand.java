package org.sintra.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sintra.Group;
import org.sintra.Protocol;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.cli.io.CiphertextLine;
import org.sintra.internal.keys.Problems;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra encrypt}: turns a file into a ciphertext for a secure channel, with the group's public keys alone. */
@Command(
        name = "encrypt",
        description = {
            "Encrypts a file as one message for a secure channel.",
            "Writes one line, which a party submits with 'sintra pipe --channel secure --ciphertexts'. No server can read"
                    + " it until the group has ordered it. The file holds at most " + Protocol.MAX_PAYLOAD_BYTES
                    + " bytes."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class EncryptCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "DIR/public",
            description = "The group's public folder, as 'sintra deal' wrote it.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "FILE", description = "The message, or - for standard input.")
    private Path file;

    @Option(
            names = "--id",
            paramLabel = "ID",
            defaultValue = "pipe",
            description = "The channel's name (default: ${DEFAULT-VALUE}).")
    private String id;

    @Option(names = "--out", paramLabel = "FILE", description = "A new file to write, in place of standard output.")
    private @Nullable Path out;

    @Override
    public Integer call() throws IOException {
        InstanceId.problemWith(id).ifPresent(problem -> {
            throw new ParameterException(spec.commandLine(), "bad --id: " + problem);
        });
        Group group = Group.read(folder);
        write((CiphertextLine.format(SecureAtomicChannel.encrypt(id, group, readMessage())) + "\n").getBytes(US_ASCII));
        return ExitCode.OK;
    }

    private byte[] readMessage() throws IOException {
        boolean isPiped = file.toString().equals("-");
        String name = isPiped ? "standard input" : Printable.of(file.toString());
        byte[] message;
        try (InputStream in = isPiped ? System.in : Files.newInputStream(file)) {
            message = in.readNBytes(Protocol.MAX_PAYLOAD_BYTES + 1);
        } catch (IOException e) {
            throw new IOException("cannot read " + name + ": " + Problems.reason(e), e);
        }
        if (message.length > Protocol.MAX_PAYLOAD_BYTES) {
            throw new IOException(
                    name + " is longer than the limit of " + Protocol.MAX_PAYLOAD_BYTES + " bytes for a message");
        }
        return message;
    }

    private void write(byte[] line) throws IOException {
        try (OutputStream output = out == null
                ? new FileOutputStream(FileDescriptor.out)
                : Files.newOutputStream(out, StandardOpenOption.CREATE_NEW)) {
            output.write(line);
        } catch (IOException e) {
            throw new IOException(
                    "cannot write " + (out == null ? "standard output" : Printable.of(out.toString())) + ": "
                            + Problems.reason(e),
                    e);
        }
    }
}
