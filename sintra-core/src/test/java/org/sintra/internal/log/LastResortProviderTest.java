package org.sintra.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.logging.log4j.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LastResortProviderTest {
    private static final String PREFIX = "org.apache.logging.log4j.simplelog.";

    @Test
    void onlySintrasLoggersShowWarnings() {
        assertThat(levelOf("org.sintra.Node")).isEqualTo(Level.WARN);
        assertThat(levelOf("org.example.Other")).isEqualTo(Level.ERROR);
    }

    @ParameterizedTest
    @ValueSource(strings = {"level", "org.sintra.Node.level"})
    void aLevelThatTheUserHasSetStands(String property) {
        System.setProperty(PREFIX + property, "ERROR");
        try {
            assertThat(levelOf("org.sintra.Node")).isEqualTo(Level.ERROR);
        } finally {
            System.clearProperty(PREFIX + property);
        }
    }

    private static Level levelOf(String logger) {
        return new LastResortProvider()
                .getLoggerContextFactory()
                .getContext("", null, null, false)
                .getLogger(logger)
                .getLevel();
    }
}
