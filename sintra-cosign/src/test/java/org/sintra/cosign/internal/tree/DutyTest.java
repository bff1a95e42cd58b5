package org.sintra.cosign.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.cosign.internal.tree.Stage.NONCE;
import static org.sintra.cosign.internal.tree.Stage.WITNESSES;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.tree.Stage.Link;
import org.sintra.cosign.internal.tree.TreeMessage.Offer;
import org.sintra.cosign.internal.tree.TreeMessage.Task;
import org.sintra.cosign.internal.tree.TreeMessage.Willing;
import org.sintra.internal.wire.Bytes;

/** What a witness takes from a caller. */
class DutyTest {
    private static final Bytes STATEMENT = Bytes.utf8("pay 5");
    private static final Bytes LONGEST = Bytes.wrap(new byte[Call.MAX_STATEMENT_BYTES]);

    private final Stage stage = new Stage(WITNESSES);

    static Stream<TreeMessage> unsound() {
        return Stream.of(
                task(Bytes.utf8("pay 6")),
                task(Bytes.utf8("pay")),
                task(STATEMENT, 2, 3, 4),
                task(STATEMENT, 0, 2),
                new Task(Mask.EMPTY, Optional.empty()),
                new Task(Mask.of(List.of(2)), Optional.empty()),
                offer(1, STATEMENT),
                new Willing(false));
    }

    @Test
    void aSoundTaskIsCheckedAndPassedOnOnce() {
        Link caller = stage.connect().say(offer(1, STATEMENT)).say(task(STATEMENT, 2, 3));

        assertThat(caller.end().sent).containsExactly(new Willing(false));
        assertThat(stage.checked).containsExactly(STATEMENT);
        assertThat(stage.dialled).hasSize(2).allMatch(Link::isOpen);

        assertThat(caller.say(task(STATEMENT, 4)).isOpen()).isFalse();
        assertThat(stage.dialled).hasSize(2).noneMatch(Link::isOpen);
    }

    @ParameterizedTest
    @MethodSource("unsound")
    void anythingElseEndsTheCallAndReachesNeitherTheCheckNorALeaf(TreeMessage message) {
        Link caller = stage.connect().say(offer(1, STATEMENT)).say(message);

        assertThat(caller.isOpen()).isFalse();
        assertThat(stage.checked).isEmpty();
        assertThat(stage.dialled).isEmpty();
        assertThat(stage.machine.heldBytes()).isZero();
    }

    @Test
    void aCallOfAnotherRosterIsTurnedAway() {
        Link caller = stage.connect().say(new Offer(Call.sign(Stage.draw(1).get(0), STATEMENT, NONCE)));

        assertThat(caller.isOpen()).isFalse();
        assertThat(caller.end().sent).isEmpty();
    }

    @Test
    void pastSixtyFourMebibytesTheOldestCallIsDropped() {
        List<Link> callers = call(offer(1, LONGEST), 5);

        assertThat(callers).map(Link::isOpen).containsExactly(false, true, true, true, true);
        assertThat(stage.machine.heldBytes()).isEqualTo(64L << 20);
    }

    @Test
    void aRootThatAsksForTooMuchLosesItsOwnCalls() {
        Link modest = stage.connect().say(offer(2, STATEMENT));
        Link large = stage.connect().say(offer(3, LONGEST));
        List<Link> greedy = call(offer(1, LONGEST), 10);

        assertThat(List.of(modest, large)).allMatch(Link::isOpen);
        assertThat(greedy).filteredOn(Link::isOpen).hasSize(2);
    }

    private List<Link> call(Offer offer, int times) {
        return Stream.generate(() -> stage.connect().say(offer)).limit(times).toList();
    }

    private static Offer offer(int root, Bytes statement) {
        return new Offer(Call.sign(WITNESSES.get(root), statement, NONCE));
    }

    private static Task task(Bytes statement, Integer... leaves) {
        return new Task(Mask.of(List.of(leaves)), Optional.of(statement));
    }
}
