package org.sintra.internal.keys;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Creates files and folders, never in place of others. Closing removes them all again, unless they were kept. */
public final class NewFiles implements AutoCloseable {
    private static final Logger LOG = LogManager.getLogger(NewFiles.class);

    /** The newest first, which puts a folder's content before the folder. */
    private final Deque<Path> created = new ArrayDeque<>();

    /** For a folder of keys that is yet to be made. It has the parents. */
    public static NewFiles forKeysIn(Path folder) throws IOException {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw Problems.at(folder, "this already exists, and keys are never overwritten");
        }
        NewFiles files = new NewFiles();
        try {
            files.ensureFolder(requireNonNull(folder.toAbsolutePath().getParent()));
            return files;
        } catch (IOException e) {
            files.close();
            throw e;
        }
    }

    /** Creates the folder and its parents, as far as they are absent. */
    void ensureFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            ensureFolder(parent);
        }
        if (Files.isDirectory(folder)) {
            return;
        }
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw Problems.at(folder, "this is not a folder");
        }
        folder(folder, Access.DEFAULT);
    }

    public void folder(Path folder, Access access) throws IOException {
        try {
            created.push(Files.createDirectory(folder, access.ofNewFolder(folder)));
            access.applyList(folder);
        } catch (IOException e) {
            throw Problems.at(folder, "cannot be created", e);
        }
    }

    public void file(Path file, byte[] content, Access access) throws IOException {
        try (FileChannel channel = FileChannel.open(file, Set.of(CREATE_NEW, WRITE), access.ofNewFile(file))) {
            created.push(file);
            access.applyList(file);
            ByteBuffer rest = ByteBuffer.wrap(content);
            while (rest.hasRemaining()) {
                channel.write(rest);
            }
            channel.force(true);
        } catch (IOException e) {
            throw Problems.at(file, "cannot be written", e);
        }
    }

    /** Makes the new names as durable as the files' content is, and keeps everything. */
    public void keep() {
        created.stream()
                .map(path -> path.toAbsolutePath().getParent())
                .distinct()
                .forEach(NewFiles::syncFolder);
        created.clear();
    }

    /** Gives a new folder its final name, durably and in one step, and keeps everything. */
    void keepAs(Path draft, Path name) throws IOException {
        syncFolder(draft);
        rename(draft, name);
        created.clear();
    }

    /** Renames durably and in one step. */
    static void rename(Path from, Path to) throws IOException {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Problems.at(from, "cannot be renamed to " + Problems.show(to), e);
        }
        syncFolder(to.resolveSibling("."));
    }

    @Override
    public void close() {
        for (Path path : created) {
            try {
                Files.deleteIfExists(path);
            } catch (IOException e) {
                LOG.warn("{}", Problems.at(path, "cannot be removed again", e).getMessage());
            }
        }
    }

    /** Returns whether it could. */
    static boolean syncFolder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
            return true;
        } catch (IOException e) {
            // Windows and some network file systems have no way to sync a folder.
            LOG.debug("{}", Problems.at(folder, "cannot be synced", e).getMessage());
            return false;
        }
    }
}
