package org.sintra.cosign.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.cosign.internal.tree.Stage.NONCE;
import static org.sintra.cosign.internal.tree.Stage.WITNESSES;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.tree.Stage.Link;
import org.sintra.cosign.internal.tree.TreeMessage.Willing;
import org.sintra.internal.wire.Bytes;

/** When a root calls, and what it leaves behind. */
class RoundTest {
    private static final Bytes STATEMENT = Bytes.utf8("pay 5");

    /** The root calls the other directly. */
    private static final List<Cosigner> PAIR = Stage.draw(2);

    @Test
    void aRoundThatIsOverCallsNobody() {
        Stage stage = new Stage(WITNESSES);
        stage.machine.collect(STATEMENT, 5, NONCE, standing -> {}).end();
        stage.pass(Duration.ofHours(1));

        assertThat(stage.dialled).hasSize(2).noneMatch(Link::isOpen);
    }

    @Test
    void theTimersOfARoundThatIsOverDoNotKeepItsStatement() {
        Stage stage = new Stage(PAIR);
        // The check of the second statement never starts, so only the round has it.
        stage.machine.collect(STATEMENT, 2, NONCE, standing -> {});
        WeakReference<Bytes> statement = new WeakReference<>(collectAndEnd(stage));
        System.gc();

        assertThat(statement.get()).isNull();
        assertThat(stage.lastDialled().isOpen()).isFalse();
    }

    @Test
    void aDeadLineIsReplacedSoonHoweverLongTheWitnessWasDown() {
        Stage stage = new Stage(PAIR);
        stage.machine.collect(STATEMENT, 2, NONCE, standing -> {});
        for (int refused = 0; refused < 30; refused++) {
            stage.lastDialled().listener().onGone();
            stage.pass(Duration.ofSeconds(2));
        }
        Link dead = stage.lastDialled();
        stage.pass(Duration.ofSeconds(10));

        assertThat(dead.isOpen()).isFalse();
        assertThat(stage.lastDialled().isOpen()).isTrue();
    }

    /** Otherwise five roots with slow uploads could push each other out of a witness for ever. */
    @Test
    void aWitnessThatKeepsDroppingTheCallIsGivenEverMoreTime() {
        Stage stage = new Stage(PAIR);
        stage.machine.collect(STATEMENT, 2, NONCE, standing -> {});
        for (int second = 0; second < 600; second++) {
            if (stage.lastDialled().isOpen()) {
                stage.lastDialled().say(new Willing(false)).listener().onGone();
            }
            stage.pass(Duration.ofSeconds(1));
        }

        assertThat(stage.dialled).hasSizeBetween(10, 15);
    }

    private static Bytes collectAndEnd(Stage stage) {
        Bytes statement = Bytes.utf8("pay 6");
        Round round = stage.machine.collect(statement, 2, NONCE, standing -> {});
        stage.lastDialled().say(new Willing(false));
        round.end();
        return statement;
    }
}
