package org.sintra.cosign.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Member;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.keys.Access;
import org.sintra.internal.keys.KeyFile;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.NewFiles;
import org.sintra.internal.keys.Problems;

/** A witness's folder: {@code witness.keys} with its secret, and {@code witness.toml} with its entry for a roster. */
public final class WitnessFolder {
    public static final String ENTRY_FILE = "witness.toml";

    private WitnessFolder() {}

    /** When it returns all is on disk, and when it throws it has removed what it made. */
    public static void write(Path folder, Member entry, BlsSecret secret) throws IOException {
        try (NewFiles files = NewFiles.forKeysIn(folder)) {
            files.folder(folder, Access.OWNER_ONLY);
            files.file(KeyFile.WITNESS.in(folder), KeyFile.WITNESS.seal(secret.encode()), Access.OWNER_ONLY);
            files.file(
                    folder.resolve(ENTRY_FILE),
                    RosterFile.format(List.of(entry)).getBytes(UTF_8),
                    Access.DEFAULT);
            files.keep();
        }
    }

    /** The witness must be one of the roster's. */
    public static Cosigner read(Path folder, Members roster) throws IOException {
        if (Files.notExists(KeyFile.WITNESS.in(folder))) {
            throw Problems.at(folder, "this is not a witness's folder; 'sintra cosign keygen' makes one");
        }
        BlsSecret secret = KeyFile.WITNESS.read(folder, BlsSecret::read);
        KeyFolders.warnIfOpenToOthers(KeyFile.WITNESS.in(folder));
        return new Cosigner(
                roster,
                roster.indexOf(secret)
                        .orElseThrow(() -> Problems.at(folder, "this witness's key is not in the roster")),
                secret);
    }
}
