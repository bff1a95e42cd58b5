package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.PartySpec;

final class ProposalTest {
    private static final PublicGroup GROUP = Groups.deal(4, 1).get(0).group();
    private static final String PRESENT = GroupFile.format(GROUP.spec());
    private static final PartyKey KEY = new Identity(Seed.draw(new Random(1))).key();
    private static final String OSLO = entry("oslo", 9001, KEY);

    @TempDir
    Path dir;

    static Stream<Arguments> badFiles() {
        return Stream.of(
                arguments(PRESENT, "these are the group's present parties"),
                arguments(PRESENT + OSLO.replaceAll("key = .*", ""), "\"oslo\" is new, and has no key"),
                arguments(PRESENT + OSLO.replace(KEY.toString(), "abc"), "is not the 128 hexadecimal digits"),
                arguments(PRESENT + OSLO + entry("lima", 9002, KEY), "\"lima\" has another newcomer's key"),
                arguments(PRESENT + entry("oslo", 9001, GROUP.epoch().keyOf(1)), "has a key that has been in use"),
                arguments(PRESENT.replace("faults = 1", "faults = 2") + OSLO, "needs at least 7 parties"),
                arguments(PRESENT.replace("fast-path = true", "fast-path = false") + OSLO, "must be as in group.toml"),
                arguments("signing = true\n" + PRESENT + OSLO, "the keys were dealt for signing = false"),
                arguments(
                        PRESENT.replace(GROUP.spec().parties().get(2).address().toString(), "moved.example:1") + OSLO,
                        "has another address"));
    }

    @ParameterizedTest
    @MethodSource("badFiles")
    void aBadFileIsRefusedWithItsNameAndTheCause(String text, String cause) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(IOException.class).hasMessageContainingAll("new.toml", cause);
    }

    @Test
    void filesThatDifferOnlyInHowTheyWereSavedAreOneProposal() throws IOException {
        String saved = "\uFEFF# ours\n" + PRESENT
                + OSLO.replace(KEY.toString(), " " + KEY.toString().toUpperCase(Locale.ROOT));

        assertThat(read(saved.replace("\n", "\r\n"))).isEqualTo(read(PRESENT + OSLO));
        assertThat(read(PRESENT + OSLO).newcomers()).containsOnlyKeys("oslo");
    }

    private Proposal read(String text) throws IOException {
        return Proposal.read(Files.writeString(dir.resolve("new.toml"), text), GROUP);
    }

    private static String entry(String name, int port, PartyKey key) {
        return GroupFile.formatNewcomer(PartySpec.parse(name, "127.0.0.1:" + port, Optional.empty()), key.toString());
    }
}
