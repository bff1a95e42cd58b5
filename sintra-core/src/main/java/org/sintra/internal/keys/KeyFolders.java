package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.logging.log4j.LogManager;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.text.Printable;

/**
 * The folders that carry a dealing to its parties. The message of every {@link IOException} from here is one printable
 * line that names the place and the cause.
 *
 * <pre>
 * DIR/public/  group.toml  public.keys
 * DIR/NAME/    group.toml  public.keys  secret.keys  journal/
 * DIR/CLIENT/  group.toml  public.keys  client.keys
 * </pre>
 */
public final class KeyFolders {
    private static final String PUBLIC_FOLDER = "public";
    private static final String GROUP_FILE = "group.toml";
    private static final String GROUP_FILE_HEADING = """
            # You may change address, fast-path and retention, alike for every party, and listen.
            # Leave durability as it is once a party has run.
            # The names, the parties' order, the clients, faults, certificates and rsa-bits are fixed by the keys.
            """;

    private KeyFolders() {}

    /**
     * Writes a folder for each of one group's memberships, and the public one, into a folder that may be absent. It
     * replaces nothing; when it returns all is on disk, and when it throws it has removed what it made.
     */
    public static void write(Path dir, List<Membership> memberships) throws IOException {
        write(dir, new Dealer.Dealing(ImmutableList.copyOf(memberships), ImmutableList.of()), Map.of());
    }

    /** Also writes the clients' folders, and locks the secret keys of the parties that have a lock under their name. */
    public static void write(Path dir, Dealer.Dealing dealing, Map<String, KeyLock> locks) throws IOException {
        List<Membership> memberships = dealing.members();
        checkArgument(
                memberships.stream()
                                .map(member -> member.group().fingerprint())
                                .distinct()
                                .count()
                        == 1,
                "the memberships must be those of one group");
        requireVacant(
                dir,
                Stream.concat(
                                memberships.stream().map(Membership::name),
                                dealing.clients().stream().map(ClientKeys::name))
                        .toList());

        try (NewFiles files = new NewFiles()) {
            files.ensureFolder(dir);
            for (Membership member : memberships) {
                Path folder = folderOf(member.name(), dir);
                files.folder(folder, Access.OWNER_ONLY);
                writeGroup(files, folder, member.group());
                byte[] secrets = KeyFile.SECRET.seal(member.secrets().encode());
                KeyLock lock = locks.get(member.name());
                files.file(KeyFile.SECRET.in(folder), lock == null ? secrets : lock.lock(secrets), Access.OWNER_ONLY);
                PartyJournal.writeEmpty(files, folder, member);
            }
            for (ClientKeys client : dealing.clients()) {
                ClientFolders.write(files, folderOf(client.name(), dir), client);
            }
            files.folder(dir.resolve(PUBLIC_FOLDER), Access.DEFAULT);
            writeGroup(files, dir.resolve(PUBLIC_FOLDER), memberships.get(0).group());
            files.keep();
        }
    }

    /** Fails as {@link #write} would if a folder is in the way, for a caller that has slow work to do first. */
    public static void requireVacant(Path dir, List<String> parties) throws IOException {
        for (String party : parties) {
            requireAbsent(folderOf(party, dir));
        }
        requireAbsent(dir.resolve(PUBLIC_FOLDER));
    }

    /** Whether a party's folder needs a passphrase. It fails if no passphrase could help, so that none is asked for. */
    public static boolean isLocked(Path partyDir) throws IOException {
        return lockedKeys(partyDir).isPresent();
    }

    /** Reads a party's folder whose keys are not locked. */
    public static Membership readParty(Path partyDir) throws IOException {
        return readParty(partyDir, Optional.empty());
    }

    /** Reads a party's folder, and checks that its three files belong together. */
    public static Membership readParty(Path partyDir, Optional<Passphrase> passphrase) throws IOException {
        SecretKeys secrets = readSecrets(partyDir, passphrase);
        PublicKeys keys = KeyFile.PUBLIC.read(partyDir, PublicKeys::decode);
        if (!secrets.group().equals(keys.id())) {
            throw Problems.at(
                    partyDir,
                    "secret.keys and public.keys belong to different groups (%s and %s); take both from one dealing"
                            .formatted(secrets.group(), keys.id()));
        }
        if (!secrets.match(keys)) {
            throw Problems.at(KeyFile.SECRET.in(partyDir), "these secrets do not match the keys in public.keys");
        }
        Membership member = new Membership(withGroupFile(partyDir, keys), secrets);
        requireNoOtherPartysName(partyDir, member);
        warnIfOpenToOthers(KeyFile.SECRET.in(partyDir));
        return member;
    }

    static void warnIfOpenToOthers(Path secrets) throws IOException {
        if (Access.isOpenToOthers(secrets)) {
            LogManager.getLogger(KeyFolders.class)
                    .warn("Others than its owner may read {}. Give it the mode 600", Problems.show(secrets));
        }
    }

    /** Reads the public folder, or the public files in a party's. */
    public static PublicGroup readPublic(Path folder) throws IOException {
        requireKeyFolder(folder, "a folder of keys");
        return withGroupFile(folder, KeyFile.PUBLIC.read(folder, PublicKeys::decode));
    }

    private static Optional<LockedKeys> lockedKeys(Path partyDir) throws IOException {
        requireKeyFolder(partyDir, "a party's folder");
        if (Files.notExists(KeyFile.SECRET.in(partyDir))) {
            throw Problems.at(partyDir, "this is not a party's folder: it has the public files, but no secret.keys");
        }
        return KeyFile.LOCKED.isIn(partyDir)
                ? Optional.of(KeyFile.LOCKED.read(partyDir, LockedKeys::decode))
                : Optional.empty();
    }

    private static SecretKeys readSecrets(Path partyDir, Optional<Passphrase> passphrase) throws IOException {
        Path file = KeyFile.SECRET.in(partyDir);
        Optional<LockedKeys> locked = lockedKeys(partyDir);
        if (locked.isEmpty()) {
            SecretKeys secrets = KeyFile.SECRET.read(partyDir, SecretKeys::decode);
            if (passphrase.isPresent()) {
                LogManager.getLogger(KeyFolders.class)
                        .warn("A passphrase was given, but {} is not locked", Problems.show(file));
            }
            return secrets;
        }
        if (passphrase.isEmpty()) {
            throw Problems.at(file, "the keys are locked; give their passphrase to Node.open(folder, passphrase)");
        }
        // The file's checksum has held, so it is not damage that makes the tag fail.
        byte[] content =
                locked.get().unlock(passphrase.get()).orElseThrow(() -> Problems.at(file, "the passphrase is wrong"));
        return KeyFile.SECRET.parse(file, content, SecretKeys::decode);
    }

    private static Path folderOf(String party, Path dir) throws IOException {
        try {
            return dir.resolve(party);
        } catch (InvalidPathException e) {
            throw Problems.at(dir, "cannot name a folder " + Printable.quoted(party) + " here; use a UTF-8 locale");
        }
    }

    private static void requireAbsent(Path folder) throws IOException {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw Problems.at(folder, "this already exists, and keys are never overwritten; deal into another folder");
        }
    }

    static void writeGroup(NewFiles files, Path folder, PublicGroup group) throws IOException {
        String text = GROUP_FILE_HEADING + GroupFile.format(group.spec());
        files.file(folder.resolve(GROUP_FILE), text.getBytes(UTF_8), Access.DEFAULT);
        files.file(
                KeyFile.PUBLIC.in(folder),
                KeyFile.PUBLIC.seal(group.keys().encode().unwrap()),
                Access.DEFAULT);
    }

    private static void requireKeyFolder(Path folder, String wanted) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(folder, BasicFileAttributes.class);
        } catch (IOException e) {
            throw Problems.at(folder, "cannot be read", e);
        }
        if (!attributes.isDirectory()) {
            throw Problems.at(folder, "this is a file, not " + wanted);
        }
        if (Files.notExists(KeyFile.PUBLIC.in(folder)) && Files.notExists(KeyFile.SECRET.in(folder))) {
            String hint = Files.exists(KeyFile.PUBLIC.in(folder.resolve(PUBLIC_FOLDER)))
                    ? "it holds the folders of a whole group, so name one of those"
                    : "it has neither public.keys nor secret.keys";
            throw Problems.at(folder, "this is not " + wanted + ": " + hint);
        }
    }

    private static PublicGroup withGroupFile(Path folder, PublicKeys keys) throws IOException {
        Path file = folder.resolve(GROUP_FILE);
        GroupSpec spec = GroupFile.read(file);
        Optional<String> conflict = keys.conflictWith(spec);
        if (conflict.isPresent()) {
            throw Problems.at(file, conflict.get() + "; restore the file that goes with public.keys, or deal again");
        }
        return new PublicGroup(spec, keys);
    }

    /** A folder may be renamed, but a mix-up would have two servers speak as one party, which counts as a fault. */
    private static void requireNoOtherPartysName(Path folder, Membership member) throws IOException {
        String name = Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "");
        if (!name.equals(member.name()) && member.group().keys().parties().contains(name)) {
            throw Problems.at(
                    KeyFile.SECRET.in(folder),
                    "these are the secret keys of %s, in the folder of %s"
                            .formatted(Printable.quoted(member.name()), Printable.quoted(name)));
        }
    }
}
