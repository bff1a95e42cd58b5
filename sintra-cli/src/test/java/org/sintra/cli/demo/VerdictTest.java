package org.sintra.cli.demo;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.wire.Bytes;

class VerdictTest {
    private static final GroupSpec GROUP = GroupSpec.loopback("demo", List.of(1, 2, 3, 4));
    private static final Script SCRIPT =
            new Script(4, List.of(line(0, "a"), line(1, "b\t")), List.of(line(1, "c"), line(2, "c")));

    private static final String A = "party-0\ta";
    private static final String B = "party-1\tb\\t";
    private static final String C = "party-1\tc";
    private static final String D = "party-2\tc";

    @Test
    void anyCommonOrderThatKeepsEachSendersOwnPasses() {
        List<String> sequence = numbered(B, A, D, C);
        assertThatNoException().isThrownBy(() -> check(numbered(B, A), sequence, sequence));
    }

    @Test
    void survivorsWithDifferentOrdersFail() {
        assertThatThrownBy(() -> check(numbered(A, B), numbered(A, B, D, C), numbered(A, B, C, D)))
                .hasMessage(
                        "the parties disagree at position 2: party-1 has \"2\\tparty-2\\tc\", but party-3 has \"2\\tparty-1\\tc\"");
    }

    @Test
    void aSurvivorThatIsBehindFails() {
        assertThatThrownBy(() -> check(numbered(A, B), numbered(A, B, C), numbered(A, B, C, D)))
                .hasMessageContaining("party-1 has nothing");
    }

    @Test
    void aKilledPartyWithAnotherOrderFails() {
        assertThatThrownBy(() -> check(numbered(B, A), numbered(A, B, C, D), numbered(A, B, C, D)))
                .hasMessageStartingWith("the parties disagree at position 0: party-0 before the kill");
    }

    @Test
    void aRestartedPartyThatIsBehindFails() {
        List<String> killed = numbered(A, B);
        List<String> all = numbered(A, B, C, D);
        assertThatThrownBy(() -> Verdict.check(GROUP, SCRIPT, killed, List.of(killed, all, all, all)))
                .hasMessageContaining("party-0 has nothing");
    }

    @Test
    void agreeingOnTooFewLinesFails() {
        List<String> sequence = numbered(A, B, C);
        assertThatThrownBy(() -> check(sequence, sequence, sequence)).hasMessage("only 3 of 4 lines were delivered");
    }

    @ParameterizedTest
    @MethodSource
    void agreeingOnAWrongLineFails(List<String> sequence) {
        assertThatThrownBy(() -> check(sequence, sequence, sequence))
                .hasMessageEndingWith("which is not the next line of any sender");
    }

    static Stream<List<String>> agreeingOnAWrongLineFails() {
        return Stream.of(
                numbered(A, B, C, D, D),
                numbered(A, C, B, D),
                numbered(A, B, C, "party-2\tchanged"),
                numbered(A, B, C, "party-3\tc"),
                numbered(A, B, C, "stranger\tc"),
                List.of("1\t" + A),
                List.of("no fields"));
    }

    private static void check(List<String> killed, List<String> first, List<String> others) throws IOException {
        Verdict.check(GROUP, SCRIPT, killed, List.of(others, first, others, others));
    }

    private static List<String> numbered(String... lines) {
        return IntStream.range(0, lines.length)
                .mapToObj(i -> i + "\t" + lines[i])
                .toList();
    }

    private static Script.Line line(int sender, String text) {
        return new Script.Line(sender, Bytes.utf8(text));
    }
}
