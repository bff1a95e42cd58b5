package org.sintra.cli.cosign;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SignatureException;
import java.util.concurrent.Callable;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.StandardError;
import org.sintra.cosign.CollectiveSignature;
import org.sintra.cosign.Roster;
import org.sintra.cosign.internal.roster.Cosignature;
import org.sintra.internal.keys.Problems;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sintra cosign verify}: checks a collective signature, without a network. */
@Command(name = "verify", description = "Checks that enough witnesses have signed a file, and prints their names.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class VerifyCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "ROSTER", description = "The roster file.")
    private Path rosterFile;

    @Parameters(index = "1", paramLabel = "FILE", description = "The statement.")
    private Path file;

    @Parameters(index = "2", paramLabel = "SIGNATURE", description = "What 'sintra cosign collect' wrote.")
    private Path signatureFile;

    @Mixin
    private ThresholdOption threshold;

    @Override
    public Integer call() throws IOException {
        Roster roster = Roster.read(rosterFile);
        CollectiveSignature signature;
        try {
            signature = CollectiveSignature.decode(Statements.readAtMost(signatureFile, Cosignature.MAX_BYTES + 1));
            roster.verify(Statements.read(file), signature, threshold.of(roster));
        } catch (SignatureException e) {
            throw Problems.at(signatureFile, String.valueOf(e.getMessage()));
        }
        StandardError.say("valid, and signed by " + signature.signers().size() + " of " + roster.size() + " witnesses");
        LineWriter out = LineWriter.toStandardOutput();
        for (int signer : signature.signers()) {
            out.write(roster.witnessName(signer));
        }
        out.flush();
        return ExitCode.OK;
    }
}
