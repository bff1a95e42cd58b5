package org.sintra.internal.keys;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.internal.group.Durability;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.wire.Bytes;

/**
 * The journal in a party's folder. Only the dealer and {@link #rejoin} make one, because a party that made its own
 * could not tell a first start from a lost disk. The message of every {@link IOException} is one printable line.
 */
public final class PartyJournal {
    private static final String FOLDER = "journal";

    private PartyJournal() {}

    /**
     * Opens the party's journal, and locks it until it is closed. With {@link Durability#MEMORY} the result is in memory,
     * and the journal in the folder is stale from then on.
     */
    public static Journal open(Path partyFolder, SecretKeys secrets, Durability durability) throws IOException {
        if (durability == Durability.MEMORY) {
            return openInMemory(partyFolder, secrets);
        }
        try {
            return Journal.open(partyFolder.resolve(FOLDER), ownerOf(secrets));
        } catch (NoSuchFileException e) {
            throw Problems.at(
                    partyFolder,
                    "there is no journal, so this party cannot know what it has said; do not deal again or copy an"
                            + " old journal back, but run 'sintra rejoin' on this folder");
        }
    }

    /**
     * Gives the party an empty journal that is marked as the successor of a lost one. A crash leaves the earlier journal,
     * none, or the whole new one. The prefixes are those of {@link Journal.Rejoin}.
     *
     * @return where the journal that was there has been moved to
     * @throws IOException also if a process holds the journal, or if it cannot be told whether one does
     */
    public static Optional<Path> rejoin(
            Path partyFolder,
            Membership member,
            List<String> usedPrefixes,
            List<String> freshPrefixes,
            SecureRandom random)
            throws IOException {
        if (member.group().spec().durability() == Durability.MEMORY) {
            throw Problems.at(
                    partyFolder, "this group has durability = \"memory\", so it uses no journal to rejoin with");
        }
        byte[] nonce = new byte[Journal.Rejoin.NONCE_BYTES];
        random.nextBytes(nonce);
        Journal.Rejoin mark = new Journal.Rejoin(Bytes.wrap(nonce), usedPrefixes, freshPrefixes);

        Path journal = partyFolder.resolve(FOLDER);
        Path draft = unusedName(partyFolder, "draft");
        Optional<Closeable> held = holdForReplacement(partyFolder, member.secrets());
        try (NewFiles files = new NewFiles()) {
            write(files, draft, member.secrets(), Optional.of(mark));
            Optional<Path> old = Optional.empty();
            if (Files.exists(journal, LinkOption.NOFOLLOW_LINKS)) {
                old = Optional.of(unusedName(partyFolder, "old"));
                NewFiles.rename(journal, old.get());
            }
            files.keepAs(draft, journal);
            return old;
        } finally {
            if (held.isPresent()) {
                held.get().close();
            }
        }
    }

    static void writeEmpty(NewFiles files, Path partyFolder, SecretKeys secrets) throws IOException {
        write(files, partyFolder.resolve(FOLDER), secrets, Optional.empty());
    }

    private static Journal openInMemory(Path partyFolder, SecretKeys secrets) throws IOException {
        try {
            return Journal.inMemoryInsteadOf(partyFolder.resolve(FOLDER), ownerOf(secrets));
        } catch (IOException e) {
            boolean isFromFileSystem = e.getCause() instanceof IOException;
            throw isFromFileSystem
                    ? new IOException(
                            e.getMessage() + "; even with durability = \"memory\" that folder must be writable, for the"
                                    + " party to lock it and mark it as stale",
                            e)
                    : e;
        }
    }

    /** This reads no log, so damage to a log is no obstacle. */
    private static Optional<Closeable> holdForReplacement(Path partyFolder, SecretKeys secrets) throws IOException {
        Path journal = partyFolder.resolve(FOLDER);
        try {
            return Files.notExists(journal) ? Optional.empty() : Optional.of(Journal.hold(journal, ownerOf(secrets)));
        } catch (IOException e) {
            throw new IOException(
                    e.getMessage() + "; stop the party, or if it is not running, move that journal away", e);
        }
    }

    private static void write(NewFiles files, Path folder, SecretKeys secrets, Optional<Journal.Rejoin> mark)
            throws IOException {
        files.folder(folder, Access.OWNER_ONLY);
        for (Map.Entry<String, Bytes> file :
                Journal.initialFiles(ownerOf(secrets), mark).entrySet()) {
            files.file(folder.resolve(file.getKey()), file.getValue().unwrap(), Access.OWNER_ONLY);
        }
    }

    private static Path unusedName(Path partyFolder, String kind) {
        for (int number = 1; ; number++) {
            Path path = partyFolder.resolve(FOLDER + "." + kind + "-" + number);
            if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                return path;
            }
        }
    }

    private static Journal.Owner ownerOf(SecretKeys secrets) {
        return new Journal.Owner(secrets.group(), secrets.journalNumber());
    }
}
