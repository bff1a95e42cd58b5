package org.sintra.internal.journal;

import java.io.IOException;
import java.nio.file.Path;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;

/** An empty file which says that the party may have said what this journal does not hold. */
final class StaleMark {
    private static final String NAME = "stale";

    private StaleMark() {}

    static void write(Disk disk) throws IOException {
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
                    "the journal at " + disk.describe("")
                            + " is stale: this party has said things that it does not hold, in a run with durability = \"memory\" or before files were lost or restored; run 'sintra rejoin' on its folder");
        }
    }
}
