package org.sintra.testkit.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.testkit.internal.disk.Logs.NO_PIN;
import static org.sintra.testkit.internal.disk.Logs.SMALL_RETENTION;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.wire.Bytes;

/** A torn last commit is repaired, and anything else that is wrong is reported. */
class JournalDamageTest {
    private static final String ADVICE =
            "; do not delete or restore files, but run 'sintra rejoin' on the party's folder";

    private final Disk disk = new MemoryDisk();

    @Test
    void theLastCommitMayBeCutAtAnyByte() throws IOException {
        InstanceLog log = Logs.open(disk, SMALL_RETENTION).log();
        Logs.commitSlots(log, 0, 3, 200, NO_PIN);
        Model before = Model.of(Logs.open(disk, SMALL_RETENTION));
        String path = Logs.files(disk).lastKey();
        byte[] old = Logs.files(disk).get(path);
        log.commit(Logs.slot(3, 700), NO_PIN);
        byte[] written = Logs.files(disk).get(path);
        int end = Logs.endOfCommits(written);

        for (int cut = Logs.endOfCommits(old); cut <= end; cut++) {
            byte[] overOld = Arrays.copyOf(old, 4096);
            System.arraycopy(written, 0, overOld, 0, cut);
            for (byte[] torn : List.of(Arrays.copyOf(written, cut), overOld)) {
                Model expected = cut == end ? before.after(Logs.slot(3, 700)) : before;
                Disk copy = Logs.diskWith(Map.of(path, torn));
                Recovered recovered = Logs.open(copy, SMALL_RETENTION);
                assertThat(Model.of(recovered)).as("cut at %s", cut).isEqualTo(expected);

                List<Change> next = List.of(new Change.Keep(99, Bytes.utf8("next")));
                recovered.log().commit(next, NO_PIN);
                assertThat(Model.of(Logs.open(copy, SMALL_RETENTION))).isEqualTo(expected.after(next));
            }
        }
    }

    @Test
    void theLossOfMoreThanTheLastCommitIsReported() throws IOException {
        InstanceLog log = Logs.open(disk, 0).log();
        List<Integer> ends = new ArrayList<>();
        for (int number = 0; number < 5; number++) {
            log.commit(List.of(new Change.Keep(number, Bytes.utf8("vote"))), NO_PIN);
            ends.add(Logs.endOfCommits(Logs.files(disk).lastEntry().getValue()));
        }
        String path = Logs.files(disk).lastKey();
        byte[] whole = Logs.files(disk).get(path);

        for (int cut = ends.get(0); cut < ends.get(3); cut++) {
            byte[] cutShort = Arrays.copyOf(whole, cut);
            for (byte[] spoiled : List.of(cutShort, Arrays.copyOf(cutShort, whole.length))) {
                assertThatThrownBy(() -> Logs.open(Logs.diskWith(Map.of(path, spoiled)), 0), "cut at %s", cut)
                        .hasMessageStartingWith("the journal is damaged: " + path + " at offset ");
            }
        }
    }

    @Test
    void theRemainsOfATornCommitAreRemoved() throws IOException {
        InstanceLog log = Logs.open(disk, 0).log();
        log.commit(List.of(new Change.Keep(1, Bytes.utf8("echo"))), NO_PIN);
        String path = Logs.files(disk).lastKey();
        byte[] old = Logs.files(disk).get(path);
        log.commit(List.of(new Change.Keep(2, Bytes.utf8("a vote never sent"))), NO_PIN);
        byte[] written = Logs.files(disk).get(path);
        byte[] torn = Arrays.copyOf(written, Logs.endOfCommits(written));
        System.arraycopy(old, 0, torn, 0, old.length);
        Logs.put(disk, path, torn);

        assertThat(Logs.open(disk, 0).live()).containsOnlyKeys(1L);
        assertThat(Logs.files(disk).get(path)).isEqualTo(old);
    }

    @Test
    void dataCannotPassForAFrame() throws IOException {
        InstanceLog log = Logs.open(disk, 0).log();
        log.commit(List.of(new Change.Keep(1, Bytes.utf8("echo"))), NO_PIN);
        String path = Logs.files(disk).lastKey();
        byte[] copyOfTheSegment = Logs.files(disk).get(path);
        log.commit(List.of(new Change.Keep(2, Bytes.wrap(copyOfTheSegment))), NO_PIN);
        byte[] written = Logs.files(disk).get(path);
        Logs.put(disk, path, Arrays.copyOf(written, Logs.endOfCommits(written) - 1));

        assertThat(Logs.open(disk, 0).live()).containsOnlyKeys(1L);
    }

    @Test
    void aFlippedByteInAnyCommitIsReportedWithFileAndOffset() throws IOException {
        Logs.commitSlots(Logs.open(disk, SMALL_RETENTION).log(), 0, 13, 700, NO_PIN);
        Model intact = Model.of(Logs.open(disk, SMALL_RETENTION));
        NavigableMap<String, byte[]> files = Logs.files(disk);
        assertThat(files).hasSize(3);

        for (String path : files.keySet()) {
            byte[] bytes = files.get(path);
            int end = Logs.endOfCommits(bytes);
            for (int offset = 0; offset < bytes.length; offset++) {
                bytes[offset] ^= (byte) (1 << offset % 8);
                Disk copy = Logs.diskWith(files);
                bytes[offset] ^= (byte) (1 << offset % 8);
                boolean isWatermark = offset >= 64 && offset < 76;
                if (offset < end && !isWatermark) {
                    assertThatThrownBy(() -> Model.of(Logs.open(copy, SMALL_RETENTION)), "%s at %s", path, offset)
                            .isInstanceOf(IOException.class)
                            .hasMessageStartingWith("the journal is damaged: " + path + " at offset ");
                } else {
                    assertThat(Model.of(Logs.open(copy, SMALL_RETENTION))).isEqualTo(intact);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 65_400, 65_480, 65_490, 65_500, 65_536, 200_000})
    void damageToTheLastCommitIsReportedWhateverItsSize(int size) throws IOException {
        InstanceLog log = Logs.open(disk, 0).log();
        log.commit(List.of(new Change.Keep(1, Bytes.utf8("echo"))), NO_PIN);
        String path = Logs.files(disk).lastKey();
        int start = Logs.endOfCommits(Logs.files(disk).get(path));
        log.commit(List.of(new Change.Keep(2, Logs.data(new Random(1), size))), NO_PIN);
        byte[] bytes = Logs.files(disk).get(path);
        bytes[start]++;
        Logs.put(disk, path, bytes);

        String message = "the journal is damaged: " + path + " at offset " + start + ": no commit begins here" + ADVICE;
        assertThatThrownBy(() -> Logs.open(disk, 0)).hasMessage(message);
        assertThatThrownBy(() -> Logs.journal(disk).peek(Logs.NAME)).hasMessage(message);
        assertThat(Logs.files(disk).get(path)).as("the evidence").isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void anyMissingSegmentIsReported(int slots) throws IOException {
        Logs.commitSlots(Logs.open(disk, SMALL_RETENTION).log(), 0, slots, 700, NO_PIN);
        NavigableMap<String, byte[]> files = Logs.files(disk);

        assertThat(files.keySet()).isNotEmpty().allSatisfy(path -> {
            Disk copy = Logs.diskWith(files);
            copy.delete(path);
            assertThatThrownBy(() -> Logs.open(copy, SMALL_RETENTION))
                    .hasMessage("the journal is damaged: %s at offset 0: the file is missing" + ADVICE, path);
        });
    }

    @Test
    void aSegmentInTheWrongPlaceIsReported() throws IOException {
        Logs.commitSlots(Logs.open(disk, SMALL_RETENTION).log(), 0, 13, 700, NO_PIN);
        NavigableMap<String, byte[]> files = Logs.files(disk);
        Logs.put(disk, files.lastKey(), files.firstEntry().getValue());

        assertThatThrownBy(() -> Logs.open(disk, SMALL_RETENTION))
                .hasMessageEndingWith(files.lastKey() + " at offset 0: the header fails its checksum" + ADVICE);
    }
}
