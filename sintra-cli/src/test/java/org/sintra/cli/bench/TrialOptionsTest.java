package org.sintra.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.cli.load.Load;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;

class TrialOptionsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--parties 0 | --parties takes a number from 1 to 64, not 0",
                "--down 1 --fault kill | 4 parties go on with at most 1 failed (n > 3t), and --down and --fault make 2",
                "--size 8 | --size takes a number from 24 to 1048576, not 8",
                "--clients 2 --channel reliable | a service runs on an atomic or a secure channel, not on a reliable one",
                "--clients 2 --senders 3 | --senders takes a number from 1 to 2, not 3",
                "--rate NaN | --rate takes a number from 0.01 to 100000000",
                "--delay -1 | --delay takes a number from 0 to 1000, not -1",
                "--in-flight 0 | --in-flight takes a number from 1 to 1048576, not 0"
            })
    void whatCannotWorkIsRefusedByName(String arguments, String message) {
        assertThatThrownBy(() -> load(arguments))
                .isInstanceOf(ParameterException.class)
                .hasMessage(message);
    }

    @Test
    void aRateIsNotHeldBackByWhatIsUnderWayUnlessThatIsAskedFor() {
        assertThat(load("--rate 5").inFlight()).isEqualTo(Load.MAX_IN_FLIGHT);
        assertThat(load("--rate 5 --delay 9 --in-flight 3").inFlight()).isEqualTo(3);
    }

    @Test
    void aVictimHasNoShareOfARate() {
        assertThat(load("--rate 5 --fault kill").senders()).isEqualTo(3);
        assertThat(load("--rate 5 --fault kill --clients 4").senders()).isEqualTo(4);
    }

    @Test
    void manyClientsShareOneBudget() {
        assertThat(load("--clients 64 --size 65536").inFlight()).isEqualTo(8);
    }

    @Command
    static final class Owner {
        @Mixin
        TrialOptions options;
    }

    private static Load load(String arguments) {
        TrialOptions options = CommandLine.populateCommand(new Owner(), arguments.split(" ", -1)).options;
        return options.load(options.setup());
    }
}
