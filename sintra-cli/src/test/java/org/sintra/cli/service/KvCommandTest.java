package org.sintra.cli.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.kv.Command;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

class KvCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c put k -5                   | k  | -5
            c PUT k --timeout            | k  | --timeout
            c put k -- -5                | k  | -5
            c put k --                   | k  | --
            c put -- -k -h               | -k | -h
            --timeout 5 c put k @v       | k  | @v
            c put k v --timeout 2.5s     | k  | v
            """)
    void aValueIsNeverTakenForAnOption(String arguments, String key, String value) {
        assertThat(parse(arguments)).isEqualTo(Command.put(Bytes.utf8(key), Bytes.utf8(value)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c set k v                  | none of put, get, delete and cas
            c put k                    | put takes KEY VALUE
            c cas k v                  | cas takes KEY OLD NEW
            c put k two words          | words
            c put k v --possibly-stale | for get only
            c put k \uFFFD             | LC_ALL
            c get k --timeout 0        | no number of seconds
            c get k --timeout 5m       | no number of seconds
            """)
    void aMistakeIsNamed(String arguments, String message) {
        assertThatThrownBy(() -> parse(arguments))
                .isInstanceOf(ParameterException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aLongKeyIsRefusedWithTheLimit() {
        assertThatThrownBy(() -> parse("c get " + "k".repeat(1025)))
                .isInstanceOf(ParameterException.class)
                .hasMessage("the key has 1025 bytes, and the limit is 1024");
    }

    private static Command parse(String arguments) {
        KvCommand command = new KvCommand();
        new CommandLine(command).setExpandAtFiles(false).parseArgs(arguments.split(" ", -1));
        return command.command();
    }
}
