package org.sintra.internal.journal;

import java.io.IOException;
import java.nio.file.Path;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;

/** An empty file which says that the party has run without this journal, and may have said what it does not hold. */
final class StaleMark {
    private static final String NAME = "stale";

    private StaleMark() {}

    static void write(Path folder) throws IOException {
        Disk disk = new FileDisk(folder);
        try {
            // Creating it anew would remove it for a moment, and whoever left it may not have lived to sync it.
            try (OpenFile file = disk.open(NAME, disk.exists(NAME) ? Mode.UPDATE : Mode.CREATE)) {
                file.sync();
            }
            disk.syncFolder("");
        } catch (IOException e) {
            throw Failures.of("write", disk.describe(""), e);
        }
    }

    static void requireAbsent(Path folder) throws IOException {
        Disk disk = new FileDisk(folder);
        boolean isStale;
        try {
            isStale = disk.exists(NAME);
        } catch (IOException e) {
            throw Failures.of("read", disk.describe(""), e);
        }
        if (isStale) {
            throw new IOException(
                    "the journal at " + disk.describe("") + " is stale: this party has run with durability ="
                            + " \"memory\", so it cannot know what it has said; run 'sintra rejoin' on its folder");
        }
    }
}
