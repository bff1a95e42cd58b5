package org.sintra.internal.journal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/**
 * The file operations that a journal needs. Paths are relative, with {@code /} between names; the root is the empty
 * path. Any thread may call. A crash may undo any change to a file until {@link OpenFile#sync}, and any change to a
 * folder's entries until {@link #syncFolder}.
 */
public interface Disk {
    enum Mode {
        READ,
        UPDATE,
        /** Starts with an empty file, whether or not there was one. */
        CREATE
    }

    /** A file, open for one task on one thread. */
    interface OpenFile extends Closeable {
        long size() throws IOException;

        /** Returns fewer bytes only if the file ends first. */
        byte[] read(long offset, int length) throws IOException;

        void write(long offset, byte[] bytes) throws IOException;

        /** Fills a range past the file's contents with zeros, on disks where that makes later syncs cheaper. */
        void preallocate(long offset, int length) throws IOException;

        void truncate(long size) throws IOException;

        /** If this fails, what was written may stay readable and yet never reach the disk, even by a later sync. */
        void sync() throws IOException;
    }

    /** Throws {@link NoSuchFileException} if the file is missing and not to be created. */
    OpenFile open(String path, Mode mode) throws IOException;

    /** Never takes an error for a no. */
    boolean exists(String path) throws IOException;

    /** The names in a folder, in any order. */
    List<String> list(String folder) throws IOException;

    /** Does nothing if the folder exists. */
    void createFolder(String folder) throws IOException;

    /** Atomically renames a file or a folder within its folder. A file replaces any that has the new name. */
    void rename(String from, String to) throws IOException;

    /** Does nothing if the file is missing. */
    void delete(String path) throws IOException;

    void syncFolder(String folder) throws IOException;

    /** The size of all its files, if they take up room on a real disk. Files that cannot be read are left out. */
    default long bytesOnDisk() {
        return 0;
    }

    /** The path as a message shows it. */
    default String describe(String path) {
        return path;
    }
}
