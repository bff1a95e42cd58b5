package org.sintra.service.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.snapshot.Store;
import org.sintra.testkit.internal.disk.SimulatedDisk;

/** A snapshot of format version 1, with its group's public keys. It is never written anew: every release must open it. */
class StoredSnapshotTest {
    private static final Path SAMPLE = Path.of("src/test/resources/snapshot-1");
    private static final String FOLDER = "snapshots-04e689b4d117c7c45653ee5e09677bad";

    @Test
    void itGivesBackItsClientsSessionsVotesAndState() throws IOException {
        Realm realm = new Realm(KeyFolders.readPublic(SAMPLE), "rig");
        Rig rig = new Rig();
        State state = rig.stateOf(realm);
        Store store = Store.open(diskWithSample(), realm, Assertions::fail);

        assertThat(store.read(store.latest().orElseThrow(), state::read)).isTrue();

        assertThat(store.position()).isEqualTo(7);
        assertThat(rig.applied).isEqualTo(2);
        assertThat(state.roster().keys()).containsOnlyKeys("alice", "bob");
        Account alice = state.roster()
                .find(Key.of(realm.group().clients().get("alice")))
                .orElseThrow();
        assertThat(alice.find(Rig.session(5)).orElseThrow().from(0))
                .containsExactly(
                        new Outcome(3, false, Bytes.wrap(new byte[1])), new Outcome(3, false, Bytes.wrap(new byte[2])));
        state.count(new Entry.Vote("bob", Optional.empty()), new Delivered(0, 7, 2, 0, false, Bytes.EMPTY));
        assertThat(state.roster().keys()).doesNotContainKey("bob");
    }

    private static Disk diskWithSample() throws IOException {
        Disk disk = new SimulatedDisk(new Random(1));
        disk.createFolder(FOLDER);
        for (String name : List.of(FOLDER + "/7.data", FOLDER + "/7.manifest")) {
            try (Disk.OpenFile file = disk.open(name, Disk.Mode.CREATE)) {
                file.write(0, Files.readAllBytes(SAMPLE.resolve(name)));
            }
        }
        return disk;
    }
}
