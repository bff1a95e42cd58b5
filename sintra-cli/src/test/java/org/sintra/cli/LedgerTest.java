package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.cli.Load.LineId;
import org.sintra.cli.io.DeliveryLine;

/** The judge of the tests of recovery must itself notice every kind of breach. */
class LedgerTest {
    private final Load load = new Load(20, 1);
    private final Ledger ledger = new Ledger(load);

    @BeforeEach
    void twoProcessesOfZurichHaveSentALineEach() {
        ledger.check(line(0, ledger.enrol("zurich"), 0));
        ledger.check(line(1, ledger.enrol("zurich"), 0));
    }

    @Test
    void aReplayAddsNothing() {
        ledger.check(line(0, 0, 0));

        assertThat(ledger.size()).isEqualTo(2);
        assertThat(ledger.linesBefore(1)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 0, now holds", "2, 1, 0, not the next", "2, 1, 2, not the next", "2, 0, 1, not the next"})
    void aMovedRepeatedLostOrLateLineIsABreach(int position, int process, int number, String breach) {
        assertThatThrownBy(() -> ledger.check(line(position, process, number))).hasMessageContaining(breach);
    }

    @Test
    void aChangedTextOrSenderIsABreach() {
        String text = line(0, 0, 0).text();

        assertThatThrownBy(() -> ledger.check(new DeliveryLine(0, "zurich", text + "x")))
                .hasMessageContaining("never sent");
        assertThatThrownBy(() -> ledger.check(new DeliveryLine(0, "tokyo", text)))
                .hasMessageContaining("never sent");
    }

    private DeliveryLine line(int position, int process, int number) {
        return new DeliveryLine(position, "zurich", load.text(new LineId(process, number)));
    }
}
