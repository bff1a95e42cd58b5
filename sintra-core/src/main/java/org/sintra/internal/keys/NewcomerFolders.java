package org.sintra.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

/** The folder of a party that is yet to be let in. It has a party's files, and one that says where it listens. */
public final class NewcomerFolders {
    static final String ENTRY_FILE = "party.toml";

    private NewcomerFolders() {}

    /**
     * Draws the newcomer's keys, and writes a new folder. When it throws it has removed what it made.
     *
     * @return its entry for the new group file
     */
    public static String create(
            Path folder, PublicGroup group, PartySpec party, Optional<KeyLock> lock, SecureRandom random)
            throws IOException {

        SecretKeys secrets = draw(group, party.name(), random);
        String entry = GroupFile.formatNewcomer(party, secrets.identity().key().toString());
        try (NewFiles files = NewFiles.forKeysIn(folder)) {
            files.folder(folder, Access.OWNER_ONLY);
            PublicFiles.write(files, folder, group);
            files.file(KeyFile.SECRET.in(folder), FolderVault.contentOf(secrets, lock), Access.OWNER_ONLY);
            files.file(folder.resolve(ENTRY_FILE), entry.getBytes(UTF_8), Access.DEFAULT);
            PartyJournal.writeEmpty(files, folder, secrets);
            files.keep();
        }
        return entry;
    }

    /** The number on its journal is none that a dealt party has. */
    public static SecretKeys draw(PublicGroup group, String name, RandomGenerator random) {
        return new SecretKeys(
                group.id(),
                name,
                random.nextInt(Limits.MAX_PARTIES, Integer.MAX_VALUE),
                group.epoch().number(),
                new Identity(Seed.draw(random)),
                Optional.empty(),
                Doubt.NONE,
                Bytes.EMPTY);
    }
}
