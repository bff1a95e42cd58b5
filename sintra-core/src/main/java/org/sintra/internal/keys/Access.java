package org.sintra.internal.keys;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;

/** Who may read a new file or folder, in the terms of whatever file system it is on. */
public enum Access {
    /** Whoever the system's defaults allow. */
    DEFAULT,
    OWNER_ONLY;

    FileAttribute<?>[] ofNewFolder(Path folder) {
        return mode(folder, "rwx------");
    }

    FileAttribute<?>[] ofNewFile(Path file) {
        return mode(file, "rw-------");
    }

    /**
     * Where there are access lists in place of modes, replaces the list of a file or folder that is still empty. What is
     * later made in the folder inherits the list, and so is never open to others.
     */
    void applyList(Path created) throws IOException {
        AclFileAttributeView view = Files.getFileAttributeView(created, AclFileAttributeView.class);
        if (this == DEFAULT || hasModes(created) || view == null) {
            return;
        }
        AclEntry.Builder entry = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(view.getOwner())
                .setPermissions(EnumSet.allOf(AclEntryPermission.class));
        if (Files.isDirectory(created)) {
            entry.setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT);
        }
        view.setAcl(List.of(entry.build()));
    }

    /** Whether the file's mode lets others than its owner read it. Copying a folder to its server often does that. */
    static boolean isOpenToOthers(Path file) {
        try {
            return hasModes(file)
                    && !Collections.disjoint(
                            Files.getPosixFilePermissions(file), PosixFilePermissions.fromString("---r--r--"));
        } catch (IOException e) {
            return false;
        }
    }

    private FileAttribute<?>[] mode(Path path, String mode) {
        return this == OWNER_ONLY && hasModes(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static boolean hasModes(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
