package org.sintra.service.internal.site;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.util.Arrays;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.snapshot.Store;

/** A server's files for a service that spans sites. One of them pins the list of sites, since the log would mean something else with another. */
public final class SiteFolder {
    private static final String PIN = "/sites";
    private static final String DRAFT = "/draft";

    private final Disk disk;
    private final String folder;

    private SiteFolder(Disk disk, Realm realm) {
        this.disk = disk;
        this.folder = "site-" + Store.folderOf(realm);
    }

    /** Call this before the service's store is first opened. It throws {@link IllegalStateException} if the service has run with other sites, or with none. */
    public static SiteFolder claim(Disk disk, Realm realm, Atlas atlas) throws IOException {
        SiteFolder claimed = new SiteFolder(disk, realm);
        byte[] id = atlas.id().bytes().unwrap();
        if (!disk.exists(claimed.folder + PIN)) {
            checkState(!disk.exists(Store.folderOf(realm)), "the %s has run here without sites", realm);
            claimed.pin(id);
        }
        try (Disk.OpenFile file = disk.open(claimed.folder + PIN, Disk.Mode.READ)) {
            checkState(
                    Arrays.equals(id, file.read(0, Hash.BYTES)),
                    "the %s has run here with other sites, or with sites of other names",
                    realm);
        }
        return claimed;
    }

    /** Throws {@link IllegalStateException} if the service has run with sites. */
    public static void checkUnclaimed(Disk disk, Realm realm) throws IOException {
        checkState(
                !disk.exists(new SiteFolder(disk, realm).folder + PIN),
                "the %s has run here as one of several sites",
                realm);
    }

    Spool spool(String name) {
        return new Spool(disk, folder + "/" + name);
    }

    private void pin(byte[] id) throws IOException {
        disk.createFolder(folder);
        disk.syncFolder("");
        try (Disk.OpenFile file = disk.open(folder + DRAFT, Disk.Mode.CREATE)) {
            file.write(0, id);
            file.sync();
        }
        disk.rename(folder + DRAFT, folder + PIN);
        disk.syncFolder(folder);
    }
}
