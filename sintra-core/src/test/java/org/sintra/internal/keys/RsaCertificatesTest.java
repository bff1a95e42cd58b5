package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.crypto.RSAThresholdSignature;
import org.sintra.crypto.internal.proactive.Holding;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.internal.group.Certificates;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

class RsaCertificatesTest {
    private static final Certificates RSA = new Certificates.Rsa(2048);
    private static final List<Membership> MEMBERS = Groups.deal(Groups.spec(4).withCertificates(RSA), 1);
    private static final Verifier VERIFIER = MEMBERS.get(0).group().verifier();
    private static final Commitments KEYS = MEMBERS.get(0).group().keys().commitments();

    @TempDir
    Path dir;

    @Test
    void eachKindOfCertificateHasAKeyOfItsOwn() {
        List<Role> roles = List.of(Role.PROPOSALS, Role.ECHOES, Role.VOTES);

        assertThat(roles)
                .extracting(role -> KEYS.of(role).layout().threshold().needed())
                .containsExactly(2, 3, 3);
        assertThat(roles).extracting(role -> KEYS.rsa(role).modulus()).doesNotHaveDuplicates();
    }

    @Test
    void kindsDoNotShareCertificates() {
        Statement echo = Groups.statement(Statement.Kind.ECHO);
        List<Bytes> shares = MEMBERS.subList(1, 4).stream()
                .map(member -> member.keyring().signShare(echo))
                .toList();
        Bytes certificate = VERIFIER.tryToAssemble(echo, shares).orElseThrow();

        assertThat(VERIFIER.hasCostlyShares()).isTrue();
        assertThat(certificate.size()).isEqualTo(1 + 256);
        assertThat(VERIFIER.verifyShare(1, echo, shares.get(0))).isTrue();
        assertThat(VERIFIER.verifyCertificate(echo, certificate)).isTrue();
        assertThat(VERIFIER.verifyCertificate(Groups.statement(Statement.Kind.PRE_VOTE), certificate))
                .isFalse();
        for (Bytes bad : List.of(
                Bytes.EMPTY,
                shares.get(0),
                MEMBERS.get(0).keyring().signShare(Groups.statement(Statement.Kind.PRE_VOTE)))) {
            assertThat(VERIFIER.tryToAssemble(echo, List.of(bad, shares.get(0), shares.get(1))))
                    .isEmpty();
        }
    }

    /** A share holds a number as long as the modulus and one as long as the key's share, and all else in it has a fixed size. */
    @Test
    void theLimitsHaveRoomForTheLargestKey() {
        int share = MEMBERS.get(0)
                .keyring()
                .signShare(Groups.statement(Statement.Kind.ECHO))
                .size();
        int largest = RSAThresholdSignature.MAX_BITS / 8;
        assertThat(share
                        + largest
                        - 256
                        + (Layout.MAX_VALUE_BITS - KEYS.of(Role.ECHOES).layout().valueBits()) / 8)
                .isLessThanOrEqualTo(Limits.MAX_SHARE_BYTES);
        assertThat(largest).isLessThanOrEqualTo(Limits.MAX_CERTIFICATE_BYTES);
    }

    @Test
    void aPartyHoldsItsOwnSharesOfAllKeys() {
        Stake own = MEMBERS.get(0).secrets().stake().orElseThrow();
        Map<Role, Holding> swapped = new HashMap<>(own.holdings());
        swapped.put(Role.VOTES, own.of(Role.ECHOES));

        assertThat(own.isOf(0)).isTrue();
        assertThat(own.isOf(1)).isFalse();
        assertThat(new Stake(KEYS, swapped).isOf(0)).isFalse();
    }

    @Test
    void theKeysFixBothSettings() throws IOException {
        KeyFolders.write(dir, MEMBERS);
        Path party = dir.resolve("party-2");
        assertThat(KeyFolders.readParty(party).group().id())
                .isEqualTo(MEMBERS.get(0).group().id());
        String dealt = ", but the keys were dealt for certificates = \"rsa\" with rsa-bits = 2048";
        assertRefused(party, Certificates.MULTI, "certificates = \"multi\"" + dealt);
        assertRefused(party, new Certificates.Rsa(3072), "rsa-bits = 3072" + dealt);

        KeyFolders.write(dir.resolve("multi"), Groups.deal(4, 1));
        assertRefused(dir.resolve("multi/party-2"), RSA, "2048, but the keys were dealt for certificates = \"multi\"");
    }

    private static void assertRefused(Path party, Certificates claimed, String problem) throws IOException {
        Files.writeString(
                party.resolve("group.toml"), GroupFile.format(Groups.spec(4).withCertificates(claimed)));
        assertThatThrownBy(() -> KeyFolders.readParty(party))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("group.toml", problem);
    }
}
