package org.sintra.internal.keys;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.logging.log4j.LogManager;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;

/** The key files in a party's folder, or the public ones in any. */
public final class FolderVault implements Vault {
    private final Path folder;
    private final Optional<KeyLock> lock;
    private boolean hasWarned;

    public FolderVault(Path folder, Optional<KeyLock> lock) {
        this.folder = folder;
        this.lock = lock;
    }

    @Override
    public void keep(PublicKeys keys) throws IOException {
        replace(KeyFile.PUBLIC.in(folder), KeyFile.PUBLIC.seal(keys.encode().unwrap()), Access.DEFAULT);
    }

    /** The old file is given a second name first, so that it can be found and overwritten after a crash too. */
    @Override
    public void keep(SecretKeys secrets) throws IOException {
        Path file = secretFile();
        eraseLeftovers();
        try {
            Files.createLink(formerOf(file), file);
        } catch (IOException | UnsupportedOperationException e) {
            warnOnce("its file system has no hard links");
        }
        replace(file, contentOf(secrets, lock), Access.OWNER_ONLY);
        eraseLeftovers();
    }

    @Override
    public void keep(GroupSpec spec) throws IOException {
        Path file = folder.resolve(PublicFiles.GROUP_FILE);
        if (!Files.exists(file) || GroupFile.read(file).term() < spec.term()) {
            replace(file, PublicFiles.groupFile(spec), Access.DEFAULT);
        }
    }

    /** Erases the secrets that a crash during a write has left. The caller must hold the party's journal. */
    public void eraseLeftovers() throws IOException {
        Path file = secretFile();
        for (Path leftover : List.of(formerOf(file), draftOf(file))) {
            try {
                if (Files.isRegularFile(leftover, LinkOption.NOFOLLOW_LINKS) && !Files.isSameFile(leftover, file)) {
                    // Until the renaming is durable, a power cut can bring these blocks back as the keys.
                    if (NewFiles.syncFolder(file.resolveSibling("."))) {
                        overwrite(leftover);
                    } else {
                        warnOnce("its folder cannot be synced");
                    }
                }
                Files.deleteIfExists(leftover);
            } catch (IOException e) {
                throw Problems.at(leftover, "cannot be erased", e);
            }
        }
    }

    /** A symbolic link is followed, or its target would keep the old secrets. */
    private Path secretFile() throws IOException {
        Path file = KeyFile.SECRET.in(folder);
        return Files.isSymbolicLink(file) ? file.toRealPath() : file;
    }

    private void warnOnce(String why) {
        if (!hasWarned) {
            hasWarned = true;
            LogManager.getLogger(FolderVault.class)
                    .warn(
                            "The old secrets in {} are deleted without being overwritten, since {}",
                            Problems.show(folder),
                            why);
        }
    }

    static byte[] contentOf(SecretKeys secrets, Optional<KeyLock> lock) {
        byte[] content = KeyFile.SECRET.seal(secrets.encode());
        return lock.map(present -> present.lock(content)).orElse(content);
    }

    /** Several processes may share a client's folder, so a public file's draft has a name of its own. */
    private static void replace(Path file, byte[] content, Access access) throws IOException {
        Path draft = access == Access.OWNER_ONLY
                ? draftOf(file)
                : file.resolveSibling(file.getFileName() + "." + UUID.randomUUID());
        try (NewFiles files = new NewFiles()) {
            files.file(draft, content, access);
            NewFiles.rename(draft, file);
        }
    }

    private static void overwrite(Path file) throws IOException {
        Files.write(
                file, new byte[Math.toIntExact(Files.size(file))], StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    }

    private static Path formerOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".former");
    }

    private static Path draftOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".draft");
    }
}
