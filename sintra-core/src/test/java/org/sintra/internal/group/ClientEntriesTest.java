package org.sintra.internal.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.internal.wire.Limits;

class ClientEntriesTest {
    private static final String PARTY = "name = 'g'\n[[party]]\nname = 'zurich'\naddress = '127.0.0.1:7101'\n";

    @TempDir
    Path dir;

    @Test
    void namesAreBroughtIntoNormalFormAndSurviveBeingWritten() throws IOException {
        GroupSpec group = read(PARTY + "[[client]]\nname = ' Zoe\u0308 '\n[[client]]\nname = 'bob'\n");
        assertThat(group.clients()).containsExactly("Zoë", "bob");
        assertThat(read(GroupFile.format(group))).isEqualTo(group);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [[client]]                                    | :5: | name
            [[client]];name = 'Zurich'                    | :6: | repeats "zurich" of line 3
            [[client]];name = 'a';[[client]];name = 'A'   | :8: | repeats "a" of line 6
            [[client]];name = 'public'                    | :6: | folder of public keys
            [[client]];name = '../a'                      | :6: | contains "/"
            [[client]];name = 7                           | :6: | name
            [[client]];name = 'a';address = '127.0.0.1:1' | :7: | unknown key "address"
            [[client]];name = 'a';faults = 0              | :7: | the whole group's
            [[clients]];name = 'a'                        | :5: | did you mean "client"
            [client];name = 'a'                           | :5: | [[client]]
            """)
    void aMistakeIsNamedWithItsLine(String entries, String line, String message) {
        assertThatThrownBy(() -> read(PARTY + entries.replace(';', '\n')))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("group.toml" + line, message);
    }

    @Test
    void theMostClientsFitWithTheMostPartiesAndOneMoreIsRefused() throws IOException {
        List<Integer> ports =
                IntStream.rangeClosed(1, Limits.MAX_PARTIES).boxed().toList();
        GroupSpec full = GroupSpec.loopback("g", ports)
                .withClients(IntStream.range(0, GroupFile.MAX_LISTED_CLIENTS)
                        .mapToObj("%064d"::formatted)
                        .toList());
        String withListen = GroupFile.format(full).replaceAll("address = .*", "$0\nlisten = '0.0.0.0:1'");
        assertThat(read("# A heading.\n" + withListen).clients()).isEqualTo(full.clients());
        assertThatThrownBy(() -> read(GroupFile.format(full) + "[[client]]\nname = 'a'\n"))
                .hasMessageContaining("at most 512 clients, not 513");
    }

    private GroupSpec read(String text) throws IOException {
        return GroupFile.read(Files.writeString(dir.resolve("group.toml"), text));
    }
}
