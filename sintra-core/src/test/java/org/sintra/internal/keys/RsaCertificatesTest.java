package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.crypto.RSAKeyShare;
import org.sintra.crypto.RSAThresholdSignature;
import org.sintra.internal.group.Certificates;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

class RsaKeysTest {
    private static final Certificates RSA = new Certificates.Rsa(2048);
    private static final List<Membership> MEMBERS = Groups.deal(Groups.spec(4).withCertificates(RSA), 1);
    private static final Verifier VERIFIER = MEMBERS.get(0).group().verifier();
    private static final RsaKeys KEYS = MEMBERS.get(0).group().keys().rsa();

    @TempDir
    Path dir;

    @Test
    void thereIsOneKeyForEachDistinctThreshold() {
        assertThat(KEYS.schemes()).extracting(RSAThresholdSignature::threshold).containsExactly(2, 3);
        assertThat(KEYS.fit(new Quorums(4, 1))).isTrue();
        assertThat(KEYS.fit(new Quorums(4, 0))).isFalse();
        assertThat(new RsaKeys(KEYS.schemes().reverse()).fit(new Quorums(4, 1))).isFalse();
    }

    @Test
    void kindsThatShareAKeyDoNotShareCertificates() {
        Statement echo = Groups.statement(Statement.Kind.ECHO);
        List<Bytes> shares = MEMBERS.subList(1, 4).stream()
                .map(member -> member.keyring().signShare(echo))
                .toList();
        Bytes certificate = VERIFIER.tryToAssemble(echo, shares).orElseThrow();

        assertThat(VERIFIER.hasCostlyShares()).isTrue();
        assertThat(certificate.size()).isEqualTo(256);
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

    /** A share holds two numbers as long as the modulus, and all else in it has a fixed size. */
    @Test
    void theLimitsHaveRoomForTheLargestKey() {
        int share = MEMBERS.get(0)
                .keyring()
                .signShare(Groups.statement(Statement.Kind.ECHO))
                .size();
        int largest = RSAThresholdSignature.MAX_BITS / 8;
        assertThat(share + 2 * (largest - 256)).isLessThanOrEqualTo(Limits.MAX_SHARE_BYTES);
        assertThat(largest).isLessThanOrEqualTo(Limits.MAX_CERTIFICATE_BYTES);
    }

    @Test
    void aPartyHoldsItsOwnSharesOfAllKeysInOrder() {
        ImmutableList<RSAKeyShare> own = MEMBERS.get(0).secrets().rsaShares();
        assertThat(KEYS.accept(0, own)).isTrue();
        assertThat(List.of(
                        own.reverse(),
                        own.subList(0, 1),
                        MEMBERS.get(1).secrets().rsaShares()))
                .noneMatch(wrong -> KEYS.accept(0, wrong));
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
