package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.logging.log4j.LogManager;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.text.Printable;

/**
 * The folders that carry a dealing to its parties. The message of every {@link IOException} from here is one printable
 * line that names the place and the cause.
 *
 * <pre>
 * DIR/public/  group.toml  public.keys  [signing.pem]
 * DIR/NAME/    group.toml  public.keys  secret.keys  journal/
 * DIR/CLIENT/  group.toml  public.keys  client.keys
 * </pre>
 */
public final class KeyFolders {
    private static final String PUBLIC_FOLDER = "public";

    private KeyFolders() {}

    /**
     * Writes a folder for each of one group's memberships, and the public one, into a folder that may be absent. It
     * replaces nothing; when it returns all is on disk, and when it throws it has removed what it made.
     */
    public static void write(Path dir, List<Membership> memberships) throws IOException {
        write(dir, new Dealer.Deal(ImmutableList.copyOf(memberships), ImmutableList.of()), Map.of());
    }

    /** Also writes the clients' folders, and locks the secret keys of the parties that have a lock under their name. */
    public static void write(Path dir, Dealer.Deal dealing, Map<String, KeyLock> locks) throws IOException {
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
                PublicFiles.write(files, folder, member.group());
                files.file(
                        KeyFile.SECRET.in(folder),
                        FolderVault.contentOf(member.secrets(), Optional.ofNullable(locks.get(member.name()))),
                        Access.OWNER_ONLY);
                PartyJournal.writeEmpty(files, folder, member.secrets());
            }
            for (ClientKeys client : dealing.clients()) {
                ClientFolders.write(files, folderOf(client.name(), dir), client);
            }
            files.folder(dir.resolve(PUBLIC_FOLDER), Access.DEFAULT);
            PublicGroup group = memberships.get(0).group();
            PublicFiles.write(files, dir.resolve(PUBLIC_FOLDER), group);
            PublicFiles.writeSigningKey(files, dir.resolve(PUBLIC_FOLDER), group);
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

    /** Reads the folder of a party that is or was a member. */
    public static Membership readParty(Path partyDir, Optional<Passphrase> passphrase) throws IOException {
        PartyFolder folder = read(partyDir, passphrase);
        if (folder.isNewcomers()) {
            throw Problems.at(partyDir, "this newcomer has not been let into the group yet");
        }
        return folder.membership();
    }

    /** Reads a party's or a newcomer's folder, and checks that its files belong together. */
    public static PartyFolder read(Path partyDir, Optional<Passphrase> passphrase) throws IOException {
        Optional<KeyLock> lock = lockOf(partyDir, passphrase);
        // A running party writes its group file last and its public keys first, so this order never finds them at odds.
        GroupSpec spec = GroupFile.read(partyDir.resolve(PublicFiles.GROUP_FILE));
        SecretKeys secrets = readSecrets(partyDir, lock);
        PublicKeys keys = KeyFile.PUBLIC.read(partyDir, PublicKeys::decode);
        if (!secrets.group().equals(keys.lineage().id())) {
            throw Problems.at(
                    partyDir,
                    "secret.keys and public.keys belong to different groups (%s and %s); take both from one dealing"
                            .formatted(secrets.group(), keys.lineage().id()));
        }
        if (!secrets.match(keys.lineage())) {
            throw Problems.at(KeyFile.SECRET.in(partyDir), "these secrets do not match the keys in public.keys");
        }
        PublicFiles.checkAgreement(partyDir, spec, keys);
        requireNoOtherPartysName(
                partyDir, secrets.name(), keys.lineage().at(secrets.epoch()).names());
        warnIfOpenToOthers(KeyFile.SECRET.in(partyDir));
        return new PartyFolder(
                spec,
                keys,
                secrets,
                ownEntry(partyDir, spec, keys.lineage(), secrets),
                new FolderVault(partyDir, lock));
    }

    public static void warnIfOpenToOthers(Path secrets) throws IOException {
        if (Access.isOpenToOthers(secrets)) {
            LogManager.getLogger(KeyFolders.class)
                    .warn("Others than its owner may read {}. Give it the mode 600", Problems.show(secrets));
        }
    }

    /** Reads the public folder, or the public files in a party's. */
    public static PublicGroup readPublic(Path folder) throws IOException {
        requireKeyFolder(folder, "a folder of keys");
        GroupSpec spec = GroupFile.read(folder.resolve(PublicFiles.GROUP_FILE));
        PublicKeys keys = KeyFile.PUBLIC.read(folder, PublicKeys::decode);
        PublicFiles.checkAgreement(folder, spec, keys);
        return new PublicGroup(spec, keys);
    }

    /** Brings a folder's public files up to a later epoch. A party rewrites its group file itself, once it is in that. */
    public static void update(Path folder, PublicGroup later) throws IOException {
        FolderVault vault = new FolderVault(folder, Optional.empty());
        if (readPublic(folder).epoch().number() <= later.epoch().number()) {
            vault.keep(later.keys());
            if (Files.notExists(KeyFile.SECRET.in(folder))
                    && GroupFile.read(folder.resolve(PublicFiles.GROUP_FILE)).term()
                            != later.spec().term()) {
                vault.keep(later.spec());
            }
        }
    }

    /** Whether the folder was made for a newcomer, which may have been let in since. */
    public static boolean hasJoined(Path partyDir) {
        return Files.exists(partyDir.resolve(NewcomerFolders.ENTRY_FILE));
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

    private static Optional<KeyLock> lockOf(Path partyDir, Optional<Passphrase> passphrase) throws IOException {
        Path file = KeyFile.SECRET.in(partyDir);
        Optional<LockedKeys> locked = lockedKeys(partyDir);
        if (locked.isEmpty()) {
            if (passphrase.isPresent()) {
                LogManager.getLogger(KeyFolders.class)
                        .warn("A passphrase was given, but {} is not locked", Problems.show(file));
            }
            return Optional.empty();
        }
        if (passphrase.isEmpty()) {
            throw Problems.at(file, "the keys are locked; give their passphrase to Node.open(folder, passphrase)");
        }
        return Optional.of(new KeyLock(passphrase.get(), locked.get().stretching(), new SecureRandom()));
    }

    private static SecretKeys readSecrets(Path partyDir, Optional<KeyLock> lock) throws IOException {
        if (lock.isEmpty()) {
            return KeyFile.SECRET.read(partyDir, SecretKeys::decode);
        }
        Path file = KeyFile.SECRET.in(partyDir);
        // The file's checksum has held, so it is not damage that makes the tag fail.
        byte[] content = lock.get()
                .unlock(KeyFile.LOCKED.read(partyDir, LockedKeys::decode))
                .orElseThrow(() -> Problems.at(file, "the passphrase is wrong"));
        return KeyFile.SECRET.parse(file, content, SecretKeys::decode);
    }

    /** A newcomer's is in a file of its own, until the group file is that of its term. */
    private static PartySpec ownEntry(Path partyDir, GroupSpec spec, Lineage lineage, SecretKeys secrets)
            throws IOException {
        Path entry = partyDir.resolve(NewcomerFolders.ENTRY_FILE);
        boolean isListed = secrets.indexIn(lineage) >= 0
                && (spec.term() == lineage.at(secrets.epoch()).term() || Files.notExists(entry));
        return isListed
                ? PublicGroup.inTermOf(spec, lineage.upTo(secrets.epoch()))
                        .parties()
                        .get(secrets.indexIn(lineage))
                : GroupFile.readNewcomer(entry);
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

    /** A folder may be renamed, but a mix-up would have two servers speak as one party, which counts as a fault. */
    private static void requireNoOtherPartysName(Path folder, String own, List<String> parties) throws IOException {
        String name = Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "");
        if (!name.equals(own) && parties.contains(name)) {
            throw Problems.at(
                    KeyFile.SECRET.in(folder),
                    "these are the secret keys of %s, in the folder of %s"
                            .formatted(Printable.quoted(own), Printable.quoted(name)));
        }
    }
}
