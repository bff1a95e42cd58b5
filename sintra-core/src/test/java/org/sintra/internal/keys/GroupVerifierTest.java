package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.internal.keys.Groups.statement;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Statement.Kind;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;

class GroupVerifierTest {
    private final List<Membership> members = Groups.deal(4, 1);
    private final Keyring keyring = members.get(0).keyring();
    private final Verifier verifier = members.get(1).group().verifier();

    @ParameterizedTest
    @CsvSource({"1, ECHO, 1", "6, PROPOSAL, 2", "6, ECHO, 4", "6, PRE_VOTE, 5", "6, MAIN_VOTE, 5", "64, PRE_VOTE, 43"})
    void aCertificateTakesAsManySharesAsItsKindSays(int parties, Kind kind, int needed) {
        List<Membership> group = Groups.deal(parties, 1);
        Verifier sized = group.get(0).group().verifier();
        List<Bytes> shares = fromEach(group, each -> each.signShare(statement(kind)));

        assertThat(sized.verifyCertificate(
                        statement(kind), sized.assembleCertificate(statement(kind), shares.subList(0, needed))))
                .isTrue();
        assertThatThrownBy(() -> sized.assembleCertificate(statement(kind), shares.subList(1, needed)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 2", "4, 3", "6, 5", "64, 43"})
    void aCoinTakesAllButTheFaulty(int parties, int needed) {
        List<Membership> group = Groups.deal(parties, 1);
        Verifier sized = group.get(0).group().verifier();
        Statement name = statement(Kind.COIN);
        List<Bytes> shares = fromEach(group, each -> each.releaseCoinShare(name));
        Bytes coin = sized.assembleCoin(name, shares.subList(0, needed));

        assertThat(coin.size()).isEqualTo(32);
        assertThat(sized.assembleCoin(name, shares.subList(parties - needed, parties)))
                .isEqualTo(coin);
        assertThatThrownBy(() -> sized.assembleCoin(name, shares.subList(1, needed)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theLargestCertificateAndSharesFitTheLimits() {
        List<Membership> group = Groups.deal(
                new GroupSpec("demo", 0, true, Groups.spec(Limits.MAX_PARTIES).parties()), 1);
        Keyring any = group.get(0).keyring();
        Statement vote = statement(Kind.PRE_VOTE);
        List<Bytes> shares = fromEach(group, each -> each.signShare(vote));

        assertThat(any.verifier().assembleCertificate(vote, shares).size())
                .isBetween(64 * 64, Limits.MAX_CERTIFICATE_BYTES);
        assertThat(List.of(shares.get(0), any.releaseCoinShare(statement(Kind.COIN))))
                .allMatch(share -> share.size() <= Limits.MAX_SHARE_BYTES);
    }

    @Test
    void everythingHoldsForItsOwnStatementAlone() {
        Statement vote = statement(Kind.PRE_VOTE);

        assertThat(verdicts(verifier, vote, vote)).containsOnly(true);
        assertThat(List.of(
                        statement(Kind.MAIN_VOTE),
                        new Statement(vote.scope().child("slot", 0), vote.kind(), vote.number(), vote.value()),
                        new Statement(vote.scope(), vote.kind(), 2, vote.value()),
                        new Statement(vote.scope(), vote.kind(), vote.number(), Bytes.utf8("buy 11"))))
                .allSatisfy(other -> assertThat(verdicts(verifier, vote, other)).containsOnly(false));
    }

    @Test
    void nothingHoldsInAnotherGroupEvenWithTheSameKeys() {
        PublicGroup twin = Groups.deal(
                        new GroupSpec("twin", 1, true, Groups.spec(4).parties()), 1)
                .get(0)
                .group();
        Statement vote = statement(Kind.PRE_VOTE);

        assertThat(twin.partyKeys()).isEqualTo(members.get(0).group().partyKeys());
        assertThat(verdicts(twin.verifier(), vote, vote)).containsOnly(false);
    }

    @Test
    void aShareIsNoSignatureAndASignatureNoShare() {
        Statement echo = statement(Kind.ECHO);
        byte[] share = keyring.signShare(echo).toArray();
        Bytes dressedUp = new Encoder()
                .fixed(Bytes.wrap(Arrays.copyOf(share, 2)))
                .fixed(keyring.sign(echo))
                .toBytes();

        assertThat(verifier.verifySignature(0, echo, Bytes.wrap(Arrays.copyOfRange(share, 2, share.length))))
                .isFalse();
        assertThat(verifier.verifyShare(0, echo, dressedUp)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 1, 4, 256})
    void nothingHoldsForAnotherParty(int party) {
        Statement echo = statement(Kind.ECHO);
        Statement name = statement(Kind.COIN);

        assertThat(verifier.verifySignature(party, echo, keyring.sign(echo))).isFalse();
        assertThat(verifier.verifyShare(party, echo, keyring.signShare(echo))).isFalse();
        assertThat(verifier.verifyCoinShare(party, name, keyring.releaseCoinShare(name)))
                .isFalse();
    }

    @Test
    void junkOfAnySizeGivesFalse() {
        Random random = new Random(1);
        Statement echo = statement(Kind.ECHO);
        for (int size = 0; size < 300; size++) {
            Bytes junk = Bytes.wrap(new byte[size]);
            random.nextBytes(junk.unwrap());

            assertThat(verifier.verifySignature(0, echo, junk)).isFalse();
            assertThat(verifier.verifyShare(0, echo, junk)).isFalse();
            assertThat(verifier.verifyCertificate(echo, junk)).isFalse();
            assertThat(verifier.verifyCoinShare(0, statement(Kind.COIN), junk)).isFalse();
        }
    }

    @Test
    void aHashNamesItsDomainGroupAndEpochBeforeTheStatement() {
        Statement payload = statement(Kind.PAYLOAD);
        Bytes group = members.get(0).group().id().bytes();

        assertThat(verifier.hash(payload))
                .isEqualTo(Hash.of(
                        Bytes.utf8("\17SINTRA-V01-Hash"), group, Bytes.utf8("\0"), payload.header(), payload.value()));
    }

    /** Whether a hash, signature, share, certificate and coin share of one statement pass for the other. */
    private List<Boolean> verdicts(Verifier judge, Statement made, Statement claimed) {
        Bytes certificate = verifier.assembleCertificate(made, fromEach(members, each -> each.signShare(made)));
        return List.of(
                judge.hash(claimed).equals(verifier.hash(made)),
                judge.verifySignature(0, claimed, keyring.sign(made)),
                judge.verifyShare(0, claimed, keyring.signShare(made)),
                judge.verifyCertificate(claimed, certificate),
                judge.verifyCoinShare(0, claimed, keyring.releaseCoinShare(made)));
    }

    private static List<Bytes> fromEach(List<Membership> group, Function<Keyring, Bytes> operation) {
        return group.stream().map(Membership::keyring).map(operation).toList();
    }
}
