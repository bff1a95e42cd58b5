package org.sintra.testkit.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TargetsTest {
    /** A seed that is refused would leave the fuzzer in front of the check that it is meant to get past. */
    @ParameterizedTest
    @MethodSource("org.sintra.testkit.fuzz.Targets#names")
    void everySeedIsAccepted(String name) {
        Target target = Targets.named(name);

        assertThat(target.seeds()).isNotEmpty().allMatch(target::run);
    }
}
