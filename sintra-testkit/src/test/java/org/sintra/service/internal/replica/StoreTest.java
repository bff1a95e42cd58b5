package org.sintra.service.internal.replica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.snapshot.Download;
import org.sintra.service.internal.snapshot.Store;
import org.sintra.testkit.internal.disk.SimulatedDisk;

/** What a store makes of files that are damaged, foreign or newer. */
class StoreTest {
    private static final byte[] STATE = "a state of several chunks".getBytes(UTF_8);

    private final SimulatedDisk disk = new SimulatedDisk(new Random(1));
    private final List<String> warnings = new ArrayList<>();
    private Manifest manifest;
    private String folder;

    static Manifest signed(Manifest unsigned) {
        return unsigned.signedBy(IntStream.of(1, 2)
                .mapToObj(party -> new Manifest.Signature(
                        party, Rig.keyringOf(party).sign(Rig.REALM.snapshot(unsigned.position(), unsigned.digest()))))
                .toList());
    }

    @BeforeEach
    void takeSnapshot() throws IOException {
        Store store = open();
        manifest = signed(store.write(7, 8, out -> out.write(STATE)));
        store.certify(manifest);
        folder = disk.list("").get(0) + "/";
    }

    @Test
    void aCertifiedSnapshotSurvivesAPowerCut() throws IOException {
        disk.crash();

        assertThat(open().latest()).contains(manifest);
        assertThat(open().read(manifest, in -> assertThat(in.readAllBytes()).isEqualTo(STATE)))
                .isTrue();
    }

    @Test
    void onlyTheDamagedChunkIsFetchedAgain() throws IOException {
        overwrite("7.data", 9, new byte[1]);
        Store store = open();

        assertThat(store.readChunk(manifest, 1)).isEmpty();
        assertThat(store.read(manifest, InputStream::readAllBytes)).isFalse();
        assertThat(store.latest()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("7.data", "damaged");

        List<Ask> asks = new ArrayList<>();
        new Download(Rig.REALM, store, 7, (peer, ask) -> asks.add(ask), warnings::add)
                .onAnswer(1, new Answer.Offer(manifest));
        assertThat(asks).containsExactly(new Ask.FetchOffer(7), new Ask.FetchChunk(7, 1));
    }

    @Test
    void dataThatIsCutShortOrMissingCountsAsDamaged() throws IOException {
        try (Disk.OpenFile file = disk.open(folder + "7.data", Disk.Mode.UPDATE)) {
            file.truncate(10);
        }
        assertThat(open().read(manifest, InputStream::readAllBytes)).isFalse();

        open().certify(manifest);
        assertThat(open().read(manifest, InputStream::readAllBytes)).isFalse();
    }

    @Test
    void aDamagedManifestIsDoneWithout() throws IOException {
        overwrite("7.manifest", 0, new byte[1]);

        assertThat(open().latest()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("7.manifest", "checksum");
    }

    @Test
    void aManifestWithTooFewSignaturesDoesNotCount() throws IOException {
        open().certify(manifest.signedBy(manifest.signatures().subList(0, 1)));

        assertThat(open().latest()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("not certified");
    }

    @Test
    void aNewerVersionIsRefusedAndLeftAlone() throws IOException {
        Encoder out = manifest.write(new Encoder().fixed(Bytes.utf8("SINTRASM")).number(2));
        overwrite("7.manifest", 0, out.hash(Hash.of(out.toBytes())).toBytes().unwrap());

        assertThatThrownBy(this::open).isInstanceOf(IOException.class).hasMessageContaining("use a newer SINTRA");
        assertThat(disk.list(disk.list("").get(0))).containsExactlyInAnyOrder("7.data", "7.manifest");
    }

    private Store open() throws IOException {
        return Store.open(disk, Rig.REALM, warnings::add);
    }

    private void overwrite(String name, long offset, byte[] bytes) throws IOException {
        try (Disk.OpenFile file = disk.open(folder + name, Disk.Mode.UPDATE)) {
            file.write(offset, bytes);
        }
    }
}
