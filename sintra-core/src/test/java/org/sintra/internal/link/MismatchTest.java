package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.internal.link.Rig.Party;
import org.sintra.internal.wire.Bytes;

final class MismatchTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @EnumSource(names = {"GROUP_FILE", "GROUP", "KEY"})
    void bothPartiesSaySoRarelyAndLinkOnlyOnceItIsMended(Mismatch mismatch) throws IOException {
        Party right = rig.start(0);
        Party wrong = rig.start(Configs.with(mismatch, rig.config(1)));
        String warning = "WARN Cannot link with \"p%s\" at %s: " + mismatch.phrase() + ". " + mismatch.advice();
        String aboutWrong = warning.formatted(1, rig.address(1));

        rig.until(() ->
                right.problem().equals(mismatch.phrase()) && wrong.problem().equals(mismatch.phrase()));
        rig.pass(LinkLimits.WARNING_INTERVAL.dividedBy(2));
        assertThat(rig.log).containsOnlyOnce(aboutWrong, warning.formatted(0, rig.address(0)));
        assertThat(rig.log).hasSize(mismatch.isProven() ? 2 : 4);
        rig.pass(LinkLimits.WARNING_INTERVAL);
        assertThat(rig.log).filteredOn(aboutWrong::equals).hasSize(2);
        assertThat(right.heard().changes).isEmpty();
        assertThat(wrong.heard().changes).isEmpty();

        rig.stop(wrong);
        Party mended = rig.start(1);
        rig.pass(LinkLimits.LONGEST_RETRY);
        rig.untilLinked(right, mended);
        assertThat(right.problem()).isEmpty();
    }

    @Test
    void aPartyThatCannotReachThePeerLearnsOfTheGroupFileFromItsCall() throws IOException {
        Party callee = rig.start(rig.config(1), host -> CompletableFuture.completedFuture(List.of()));
        Party caller = rig.start(Configs.with(Mismatch.GROUP_FILE, rig.config(0)));
        rig.until(() -> callee.problem().equals(Mismatch.GROUP_FILE.phrase()));
        assertThat(rig.log).anyMatch(line -> line.startsWith("WARN Cannot link with \"p0\""));

        Wire stranger = rig.call(1);
        stranger.write(hello(Mismatch.GROUP));
        rig.until(stranger::hasEnded);
        assertThat(callee.problem()).isEqualTo(Mismatch.GROUP_FILE.phrase());

        rig.stop(caller);
        rig.pass(LinkLimits.REFUSAL_MEMORY);
        assertThat(callee.problem()).isEqualTo("unknown host \"127.0.0.1\"");
    }

    @Test
    void aClaimIsShownAsAClaimBesideWhatIsKnown() throws IOException {
        Party party = rig.start(1);
        rig.until(() -> !party.problem().isEmpty());

        Wire caller = rig.call(1);
        caller.write(Bytes.utf8("SINTRA\0\2\0\1 and whatever version 2 adds"));
        rig.until(caller::hasEnded);

        assertThat(caller.read(Greeting.Opening.BYTES)).isEqualTo(Bytes.utf8("SINTRA\0\1\1\0"));
        assertThat(party.problem())
                .startsWith("connection refused")
                .endsWith("; a caller in its name was refused: it speaks another version of the link protocol");
        assertThat(rig.log)
                .containsExactly("WARN Refused a caller from 127.0.0.1 that claims to be \"p0\": it speaks another"
                        + " version of the link protocol. Run the same release of SINTRA at every party.");
    }

    @Test
    void anotherServiceAtThePeersAddressIsNamedButNotQuoted() throws IOException {
        ServerSocketChannel listening = rig.listenAs(1);
        Party party = rig.start(0);

        rig.accept(listening).write(Bytes.utf8("HTTP/1.1 400 Bad Request\r\n\r\n"));
        rig.until(() -> !party.problem().isEmpty());

        assertThat(party.problem()).isEqualTo("it does not speak SINTRA's link protocol");
        assertThat(rig.log).singleElement().asString().contains(party.problem()).doesNotContain("HTTP");
    }

    private Bytes hello(Mismatch mismatch) {
        return new CallerHandshake(Configs.with(mismatch, rig.config(0)), 1, 1, Entropy.nonce()).hello();
    }
}
