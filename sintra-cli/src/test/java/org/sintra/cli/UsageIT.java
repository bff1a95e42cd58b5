package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --version   | sintra \\d+\\.\\d+\\.\\d+\\S*
            --help      | (?s)Usage: sintra .*demo.*deal.*pipe.*
            pipe --help | (?s)Usage: sintra pipe .*1048576.*
            """)
    void helpAndVersionGoToStandardOutput(String arguments, String pattern) throws Exception {
        Run run = shell.sintra((Object[]) arguments.split(" ", -1));
        run.awaitSuccess();
        assertThat(String.join("\n", run.out().all())).matches(pattern);
        assertThat(run.err().all()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pipw                    | 2 | did you mean 'pipe'?
            deal group.toml         | 2 | '--out=DIR' (see 'sintra deal --help')
            pipe a --channel secret | 2 | but was 'secret'
            pipe a --from -1        | 2 | --from must be at least 0, not -1
            demo --parties 3        | 2 | it takes at least 4 parties to survive the loss of one
            demo --parties 65       | 2 | at most 64 parties
            demo no-such-file       | 1 | cannot read no-such-file
            demo /dev/null          | 1 | /dev/null has no lines to send
            demo /dev/zero          | 1 | line 1 of /dev/zero is longer than the limit
            simulate --seeds 0      | 2 | --seeds must be at least 1, not 0
            simulate --seed x       | 2 | 'x' is not a long
            pipe no-such-folder     | 1 | no-such-folder
            """)
    void aMistakeGetsOneLine(String arguments, int status, String message) throws Exception {
        assertThat(shell.sintra((Object[]) arguments.split(" ", -1)).awaitFailure(status))
                .contains(message);
    }
}
