package org.sintra.internal.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.sintra.internal.journal.Journal.Owner;
import org.sintra.internal.journal.Journal.Rejoin;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** Writes the stored sample of a format version into the folder that it is given. A stored sample never changes. */
final class SampleJournal {
    static final Owner OWNER = new Owner(Hash.of(Bytes.utf8("group")), 2);
    static final Rejoin REJOIN =
            new Rejoin(Bytes.utf8("0123456789abcdef"), List.of("orders", "votes/"), List.of("votes/new/"));
    static final Hash CHANNEL = Hash.of(Bytes.utf8("channel"));
    static final Hash AGREEMENT = Hash.of(Bytes.utf8("agreement"));
    static final long RETENTION_BYTES = 1000;
    static final int SLOTS = 14;

    private SampleJournal() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        deal(folder);
        try (Journal journal = Journal.on(new FileDisk(folder), new Random(1), Optional.empty())) {
            InstanceLog channel = journal.open(CHANNEL, RETENTION_BYTES).log();
            channel.commit(List.of(new Change.Keep(100, Bytes.utf8("long-lived")), new Change.Keep(0, batch(0))), 0);
            for (long slot = 0; slot < SLOTS; slot++) {
                Change archive = new Change.Archive(slot, 10 * slot, Bytes.utf8("cut " + slot), List.of(slot));
                channel.commit(
                        List.of(archive, new Change.Drop(slot), new Change.Keep(slot + 1, batch(slot + 1))), 10 * slot);
            }
            journal.open(AGREEMENT, 0).log().commit(List.of(new Change.Keep(1, Bytes.utf8("decided"))), 0);
        }
    }

    static void deal(Path folder) throws IOException {
        for (var file : Journal.initialFiles(OWNER, Optional.of(REJOIN)).entrySet()) {
            Files.write(folder.resolve(file.getKey()), file.getValue().toArray());
        }
    }

    static Bytes batch(long number) {
        return Bytes.utf8(("batch " + number + ". ").repeat(90));
    }
}
