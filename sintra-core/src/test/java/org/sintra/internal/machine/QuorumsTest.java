package org.sintra.internal.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuorumsTest {
    private static Stream<Quorums> everyGroup() {
        return IntStream.rangeClosed(1, 64)
                .boxed()
                .flatMap(n -> IntStream.range(0, n).filter(t -> 3 * t < n).mapToObj(t -> new Quorums(n, t)));
    }

    /** The fewest parties that two sets share: those at opposite ends of the group. */
    private static int leastOverlap(int parties, int first, int second) {
        return (int) IntStream.range(0, parties)
                .filter(party -> party < first && party >= parties - second)
                .count();
    }

    @Test
    void everyGroupIsCovered() {
        assertThat(everyGroup()).hasSize(715).contains(new Quorums(64, 21), new Quorums(1, 0));
    }

    @Test
    void anyTwoQuorumsShareAnHonestParty() {
        assertThat(everyGroup()).allSatisfy(group -> {
            for (int first : List.of(group.broadcast(), group.allButFaulty())) {
                for (int second : List.of(group.broadcast(), group.allButFaulty())) {
                    assertThat(leastOverlap(group.parties(), first, second)).isGreaterThan(group.faults());
                }
            }
        });
    }

    @Test
    void theHonestPartiesAloneFormEveryQuorum() {
        assertThat(everyGroup())
                .allSatisfy(group -> assertThat(List.of(
                                group.oneHonest(), group.honestMajority(), group.broadcast(), group.allButFaulty()))
                        .allMatch(size -> size <= group.parties() - group.faults()));
    }

    @Test
    void aBroadcastQuorumIsNoLargerThanItMustBe() {
        assertThat(everyGroup())
                .allSatisfy(
                        group -> assertThat(leastOverlap(group.parties(), group.broadcast() - 1, group.broadcast() - 1))
                                .isLessThanOrEqualTo(group.faults()));
    }

    @Test
    void theSmallThresholdsOutnumberTheFaulty() {
        assertThat(everyGroup()).allSatisfy(group -> {
            assertThat(group.oneHonest()).isGreaterThan(group.faults());
            assertThat(group.honestMajority() - group.faults()).isGreaterThanOrEqualTo(group.oneHonest());
        });
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "65, 0", "3, 1", "6, 2", "4, -1"})
    void anImpossibleGroupIsRefused(int parties, int faults) {
        assertThatThrownBy(() -> new Quorums(parties, faults)).isInstanceOf(IllegalArgumentException.class);
    }
}
