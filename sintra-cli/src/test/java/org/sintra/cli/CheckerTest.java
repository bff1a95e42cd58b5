package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CheckerTest {
    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    @Test
    void itTellsSoundHistoriesFromBrokenOnesAndBothFromBadInput() throws Exception {
        Checker checker = new Checker(shell, dir);
        for (String sound : List.of(
                "1 2 put k a ok; 3 4 cas k a b ok; 5 6 cas k a c differs; 7 8 delete k ok; 9 9 get k missing",
                "1 9 put k a ok; 2 3 get k missing; 4 5 get k =a",
                "1 2 put k a unknown; 3 4 get k missing; 5 6 get k =a",
                "1 2 put k a unknown; 3 4 get k missing",
                "1 2 put k a ok; 3 4 get other missing")) {
            assertThat(checker.verdict(lines(sound))).as(sound).startsWith("0 linearizable");
        }
        for (String broken : List.of(
                "1 2 put k a ok; 3 4 get k missing",
                "1 2 put k a ok; 3 4 put k b ok; 5 6 get k =a",
                "1 9 put k a ok; 2 3 get k =a; 4 5 get k missing",
                "1 2 put k a ok; 3 6 cas k a b ok; 4 5 cas k a c ok",
                "1 2 put k a ok; 3 4 cas k a b differs",
                "1 2 delete k ok",
                "1 2 get k =a; 3 4 put k a unknown",
                "1 2 put k a unknown; 3 4 delete k ok; 5 6 get k =a")) {
            assertThat(checker.verdict(lines(broken))).as(broken).isEqualTo("1 not linearizable: key \"k\"");
        }
        for (String bad : List.of("", "1 2 put k ok", "2 1 get k missing", "1 2 get k a")) {
            assertThat(checker.verdict(lines(bad))).as(bad).startsWith("2 linearizability: ");
        }
    }

    private static List<String> lines(String history) {
        return Splitter.on(';').splitToList(history);
    }
}
