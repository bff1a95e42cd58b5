package org.sintra.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.PartyJournal;
import org.sintra.service.internal.driver.Operator;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Standing;

/** Services on real folders, with a retention of 1 MiB. */
class RecoveryTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final byte[] ADD_ONE = Tally.bytes("add 1");
    private static final byte[] BULKY = Tally.bytes(Strings.padEnd("add 1 ", 100_000, 'x'));

    @TempDir
    Path dir;

    private static long repeat(Client client, byte[] command, int times) throws InterruptedException {
        long sum = 0;
        for (int i = 0; i < times; i++) {
            sum = Tally.number(client.invoke(command, PATIENCE));
        }
        return sum;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRequestThatIsSentAgainAfterEveryServerHasRestartedIsNotAppliedTwice(boolean isSecure) throws Exception {
        try (Deployment group = new Deployment(dir, isSecure);
                Client steady = group.client("alice")) {
            group.start(0, 1, 2, 3);
            String ticket;
            try (Client first = group.client("alice")) {
                ticket = first.newTicket().toString();
                assertThat(Tally.number(first.invoke(Ticket.parse(ticket), ADD_ONE, PATIENCE)))
                        .isEqualTo(1);
            }
            // So much that the ticket's command is in a snapshot, and in no log.
            repeat(steady, BULKY, 40);
            var underWay = IntStream.range(0, 500)
                    .mapToObj(i -> steady.invokeAsync(ADD_ONE, PATIENCE))
                    .toList();

            group.stop(0, 1, 2, 3);
            assertThat(filesIn(group.folder(0)).stream()
                            .mapToLong(file -> file.toFile().length())
                            .sum())
                    .isLessThan(30L * BULKY.length);
            group.start(0, 1, 2, 3);

            try (Client second = group.client("alice")) {
                assertThat(Tally.number(second.invoke(Ticket.parse(ticket), ADD_ONE, PATIENCE)))
                        .isEqualTo(1);
            }
            assertThat(underWay.stream().map(result -> Tally.number(result.join())))
                    .containsExactlyElementsOf(
                            LongStream.rangeClosed(42, 541).boxed().toList());
            assertThat(Tally.number(steady.query(new byte[0], PATIENCE))).isEqualTo(541);
        }
    }

    enum Mishap {
        LONG_ABSENCE,
        LOST_DISK,
        DAMAGED_SNAPSHOT
    }

    @ParameterizedTest
    @EnumSource
    void aPartyFetchesASnapshotAfter(Mishap mishap) throws Exception {
        try (Deployment group = new Deployment(dir, false);
                Client client = group.client("alice")) {
            group.start(0, 1, 2, 3);
            long sum = repeat(client, BULKY, 30);
            group.party(3).machine().awaitSum(sum);
            group.stop(3);
            switch (mishap) {
                case LONG_ABSENCE -> sum = repeat(client, BULKY, 30);
                case LOST_DISK ->
                    PartyJournal.rejoin(
                            group.folder(3),
                            KeyFolders.readParty(group.folder(3)),
                            List.of(),
                            List.of(),
                            new SecureRandom());
                case DAMAGED_SNAPSHOT -> {
                    for (Path file : filesIn(group.folder(3))) {
                        if (file.toString().endsWith(".data")) {
                            Files.write(file, new byte[] {1}, StandardOpenOption.WRITE);
                        }
                    }
                }
            }

            group.start(3);

            group.party(3).machine().awaitSum(sum);
            group.party(3).service().revoke("nobody").get();
            group.stop(0);
            assertThat(repeat(client, ADD_ONE, 3)).isEqualTo(sum + 3);
            group.party(3).machine().awaitSum(sum + 3);
        }
    }

    @Test
    void aLaterClientIsAdmittedByTheSecondVoteAndStaysSo() throws Exception {
        try (Deployment group = new Deployment(dir, false)) {
            group.start(0, 1, 2, 3);
            String key = Client.create(dir.resolve("public"), "carol", dir.resolve("carol"));
            assertThat(group.party(0).service().admit("carol", key).get()).isFalse();
            try (Client early = group.client("carol")) {
                assertThatThrownBy(() -> early.invoke(ADD_ONE))
                        .isInstanceOf(NotAppliedException.class)
                        .hasMessageEndingWith("does not admit this client");
            }

            Entry.Vote vote = new Entry.Vote("carol", Optional.of(Key.parse(key)));
            assertThat(Operator.cast(KeyFolders.readParty(group.folder(1)), Deployment.ID, vote, PATIENCE))
                    .isEqualTo(Standing.IN_EFFECT);
            assertThatThrownBy(() -> group.party(0).service().admit("dave", key).get())
                    .hasMessageEndingWith("another client has this key");
            assertThatThrownBy(() -> group.party(0).service().admit("dave", "12ab"))
                    .hasMessageContaining("64 hexadecimal digits");
            assertThatThrownBy(() -> group.party(0).service().admit("a/b", key))
                    .hasMessageStartingWith("the client's name \"a/b\" contains");
            for (int party = 0; party < 4; party++) {
                group.party(party).service().revoke("nobody").get();
            }
            group.stop(0, 1, 2, 3);
            group.start(0, 1, 2, 3);

            try (Client carol = group.client("carol")) {
                assertThat(carol.invoke(Tally.bytes("whoami"))).isEqualTo(Tally.bytes("carol"));
            }
        }
    }
}
