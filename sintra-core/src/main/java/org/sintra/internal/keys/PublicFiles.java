package org.sintra.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Path;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.Optional;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;

/** The files that hold no secret: the group file and the public keys in every folder, and the signing key in the public one. */
final class PublicFiles {
    static final String GROUP_FILE = "group.toml";
    private static final String SIGNING_FILE = "signing.pem";
    private static final String GROUP_FILE_HEADING = """
            # You may change address, fast-path, tls and retention, alike for every party, and listen and refresh-every.
            # Leave durability as it is once a party has run.
            # The keys fix all else. To change the parties or faults, edit a copy and run 'sintra approve'.
            """;

    private PublicFiles() {}

    static void write(NewFiles files, Path folder, PublicGroup group) throws IOException {
        files.file(folder.resolve(GROUP_FILE), groupFile(group.spec()), Access.DEFAULT);
        files.file(
                KeyFile.PUBLIC.in(folder),
                KeyFile.PUBLIC.seal(group.keys().encode().unwrap()),
                Access.DEFAULT);
    }

    /** As PEM, for tools that know nothing of the group. It writes nothing for a group that does not sign. */
    static void writeSigningKey(NewFiles files, Path folder, PublicGroup group) throws IOException {
        if (group.signingKey().isPresent()) {
            files.file(folder.resolve(SIGNING_FILE), pemOf(group.signingKey().get()), Access.DEFAULT);
        }
    }

    static byte[] groupFile(GroupSpec spec) {
        return (GROUP_FILE_HEADING + GroupFile.format(spec)).getBytes(UTF_8);
    }

    /** The file may be that of an earlier term. */
    static void checkAgreement(Path folder, GroupSpec spec, PublicKeys keys) throws IOException {
        Path file = folder.resolve(GROUP_FILE);
        Lineage lineage = keys.lineage()
                .upTo(Longs.constrainToRange(
                        spec.term(), 0, keys.lineage().latest().number()));
        Optional<String> conflict = new PublicKeys(lineage, keys.commitments()).conflictWith(spec);
        if (conflict.isPresent()) {
            throw Problems.at(file, conflict.get() + "; restore the file that goes with public.keys, or deal again");
        }
    }

    private static byte[] pemOf(RSAPublicKey key) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key.getEncoded());
        return ("-----BEGIN PUBLIC KEY-----\n" + body + "\n-----END PUBLIC KEY-----\n").getBytes(UTF_8);
    }
}
