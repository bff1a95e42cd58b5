package org.sintra.cli.cosign;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.sintra.ClosedException;
import org.sintra.cosign.CollectiveSignature;
import org.sintra.cosign.RefusedException;
import org.sintra.cosign.Witness;
import org.sintra.internal.keys.Problems;

/** Reads files within a limit, and puts a collection's failures into the command's terms. */
final class Statements {
    private Statements() {}

    static byte[] read(Path file) throws IOException {
        byte[] statement = readAtMost(file, Witness.MAX_STATEMENT_BYTES + 1);
        if (statement.length > Witness.MAX_STATEMENT_BYTES) {
            throw Problems.at(
                    file,
                    "a statement has at most " + (Witness.MAX_STATEMENT_BYTES >> 20)
                            + " MiB; have a hash of this file signed");
        }
        return statement;
    }

    static byte[] readAtMost(Path file, int bytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(bytes);
        } catch (IOException e) {
            throw Problems.at(file, "cannot be read", e);
        }
    }

    static CollectiveSignature collect(Witness root, byte[] statement, int threshold, Duration timeout)
            throws IOException, InterruptedException {
        try {
            return root.collect(statement, threshold, timeout);
        } catch (RefusedException | TimeoutException | ClosedException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
