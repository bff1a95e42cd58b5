package org.sintra.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.internal.journal.Journal.Rejoin;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

class RejoinTest {
    private static final Bytes NONCE = SampleJournal.REJOIN.nonce();

    @Test
    void anIdMayHaveBeenUsedUnlessTheOperatorVouchesOtherwise() {
        assertThat(suspects(List.of(), List.of())).containsExactly("a", "a/new/1", "b1", "ca");
        assertThat(suspects(List.of("a", "b"), List.of())).containsExactly("a", "a/new/1", "b1");
        assertThat(suspects(List.of(), List.of("a/", "b"))).containsExactly("a", "ca");
        assertThat(suspects(List.of("a", "b"), List.of("a/new/"))).containsExactly("a", "b1");
    }

    @Test
    void prefixesThatAreEmptyTooLongTooManyOrBrokenAreRefused() {
        for (List<String> bad : List.of(
                List.of("a", ""),
                List.of("a".repeat(Limits.MAX_ID_BYTES + 1)),
                Collections.nCopies(Rejoin.MAX_PREFIXES + 1, "a"),
                List.of("a\ud800"))) {
            assertThatIllegalArgumentException().isThrownBy(() -> new Rejoin(NONCE, bad, List.of()));
            assertThatIllegalArgumentException().isThrownBy(() -> new Rejoin(NONCE, List.of(), bad));
        }
    }

    @Test
    void theLargestMarkIsReadBack(@TempDir Path folder) throws IOException {
        Rejoin largest = new Rejoin(
                NONCE,
                Collections.nCopies(Rejoin.MAX_PREFIXES, "u".repeat(Limits.MAX_ID_BYTES)),
                Collections.nCopies(Rejoin.MAX_PREFIXES, "f".repeat(Limits.MAX_ID_BYTES)));
        OwnerFile file = new OwnerFile(SampleJournal.OWNER, Optional.of(largest));
        Files.write(folder.resolve(OwnerFile.NAME), file.encode().toArray());

        assertThat(OwnerFile.read(folder, SampleJournal.OWNER)).isEqualTo(file);
    }

    private static Stream<String> suspects(List<String> used, List<String> fresh) {
        return Stream.of("a", "a/new/1", "b1", "ca").filter(new Rejoin(NONCE, used, fresh)::mayHaveUsed);
    }
}
