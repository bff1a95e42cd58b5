package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class DiskIT {
    private static final Load LOAD = new Load(1000, 20);

    /** Lets no file grow past 256 KiB, which to a writer is the same as a full disk. */
    private static final String[] SMALL_DISK = {"sh", "-c", "ulimit -f 512 && exec \"$@\"", "sh"};

    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    @Test
    void aFullDiskStopsAPartyInOneLineAndItRecoversOnceThereIsRoom() throws Exception {
        DealtGroup dealt = DealtGroup.of(4, dir);
        LoadedGroup group = new LoadedGroup(shell, dealt, LOAD);
        group.start(0, 0, SMALL_DISK);
        for (int party = 1; party < 4; party++) {
            group.start(party, 0);
        }

        LoadedPipe cramped = group.dismiss(0);
        assertThat(cramped.awaitExit()).isEqualTo(1);
        assertThat(cramped.err.all())
                .filteredOn(message -> !message.contains("quorum"))
                .singleElement()
                .asString()
                .contains(dealt.folder(0).resolve("journal").toString(), "File too large")
                .doesNotContain("Exception");
        group.awaitAllAtWork();

        group.start(0, 0);
        group.finish();
    }

    @Test
    void aPartyThatHasLostItsDiskIsRefusedUntilItRejoinsAndThenVotesAndSends() throws Exception {
        DealtGroup dealt = DealtGroup.of(4, dir);
        LoadedGroup group = new LoadedGroup(shell, dealt, LOAD);
        group.startAll(0);
        group.awaitAllAtWork();
        group.kill(List.of(0));
        MoreFiles.deleteRecursively(dealt.folder(0).resolve("journal"), RecursiveDeleteOption.ALLOW_INSECURE);

        assertThat(shell.sintra("pipe", dealt.folder(0)).awaitFailure(1)).contains("no journal", "sintra rejoin");
        shell.sintra("rejoin", dealt.folder(0)).awaitSuccess();
        group.start(0, 0);
        group.awaitAllAtWork();

        // From here on nothing is ordered without its votes.
        group.kill(List.of(1));
        group.finish();
    }

    @Test
    void aFolderInUseIsRefusedToASecondPartyAndToRejoin() throws Exception {
        Path folder = DealtGroup.of(1, dir).folder(0);
        Run first = shell.sintra("pipe", folder);
        first.type("one\n");
        first.awaitLines(1);

        assertThat(shell.sintra("pipe", folder).awaitFailure(1)).contains(folder.toString(), "held by another process");
        assertThat(shell.sintra("rejoin", folder).awaitFailure(1))
                .contains(folder.toString(), "held by another process");

        assertThat(folder.toFile().list()).containsOnly("group.toml", "public.keys", "secret.keys", "journal");
        first.type("two\n");
        first.awaitLines(2);
    }

    @Test
    void rejoinWarnsUnlessItIsToldWhichIdsWereUsed() throws Exception {
        Path folder = DealtGroup.of(1, dir).folder(0);
        assertThat(shell.sintra("rejoin", folder, "--used-ids", "").awaitFailure(2))
                .contains("bad --used-ids");

        Run bare = shell.sintra("rejoin", folder);
        bare.awaitSuccess();
        assertThat(String.join("\n", bare.err().all()))
                .contains("warning", "every new instance", "--used-ids", "--fresh-ids");

        Run told = shell.sintra("rejoin", folder, "--used-ids", "orders", "--used-ids", "votes/");
        told.awaitSuccess();
        assertThat(String.join("\n", told.err().all()))
                .contains("orders", "votes/")
                .doesNotContain("warning");

        Run party = shell.sintra("pipe", folder, "--id", "invoices");
        party.type("one\n");
        party.awaitLines(1);
        assertThat(party.out().soFar()).containsExactly("0\tparty-0\tone");
    }

    @Test
    void rejoinSetsARestoredJournalAsideAndFreshIdsNeedNoOtherParty() throws Exception {
        Path folder = DealtGroup.of(1, dir).folder(0);
        Run rejoin = shell.sintra("rejoin", folder, "--fresh-ids", "new/", "--fresh-ids", "next/");
        rejoin.awaitSuccess();
        assertThat(rejoin.err().all().get(0))
                .contains(folder.resolve("journal.old-1").toString());

        Run party = shell.sintra("pipe", folder, "--id", "new/orders");
        party.type("one\n");
        party.awaitLines(1);
        assertThat(party.out().soFar()).containsExactly("0\tparty-0\tone");
    }
}
