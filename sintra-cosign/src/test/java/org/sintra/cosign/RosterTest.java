package org.sintra.cosign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SignatureException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.cosign.internal.roster.Cosignature;
import org.sintra.cosign.internal.roster.Member;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

class RosterTest {
    private static final Path SAMPLES = Path.of("src/test/resources/v1");
    private static final String INFINITY = "c0" + "00".repeat(95);

    /** The points with x = 4 and x = 2, which lie on the curves. */
    private static final String STRAY_KEY = "80" + "00".repeat(46) + "04";

    private static final String STRAY_SIGNATURE = "80" + "00".repeat(94) + "02";

    @TempDir
    Path dir;

    private Roster roster;
    private byte[] statement;
    private CollectiveSignature signature;

    @BeforeEach
    void readTheStoredSamples() throws Exception {
        roster = Roster.read(SAMPLES.resolve("roster.toml"));
        statement = Files.readAllBytes(SAMPLES.resolve("statement"));
        signature = CollectiveSignature.decode(Files.readAllBytes(SAMPLES.resolve("signature")));
    }

    @Test
    void aStoredSignatureVerifiesAndAStoredKeySigns() throws Exception {
        roster.verify(statement, signature);
        assertThat(signature.signers()).containsExactly(0, 1, 2);
        assertThat(signature.aggregate()).hasSize(96);
        try (Witness ada = Witness.openCollector(roster, SAMPLES.resolve("ada"), (collector, asked) -> true)) {
            assertThat(ada.collect(statement, 1, Duration.ofMinutes(1)).signers())
                    .containsExactly(0);
        }
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,2", "3,2", "4,3", "5,4", "6,4", "7,5", "100,67", "1000,667"})
    void anyTwoThresholdsShareAnHonestWitness(int size, int threshold) {
        assertThat(Members.quorumOf(size)).isEqualTo(threshold);
        assertThat(2 * threshold - size).isGreaterThan((size - 1) / 3);
    }

    @Test
    void aBadKeyIsRefusedByName() throws IOException {
        List<Member> all = roster.members.list();
        assertRefused(
                hex(all.get(1).proof()),
                hex(all.get(0).proof()),
                "the proof of possession of \"bo\" is not valid for its key");
        assertRefused(hex(all.get(1).key()), hex(all.get(0).key()), "the key of \"bo\" repeats that of \"ada\"");
        assertRefused(hex(all.get(1).key()), INFINITY.substring(0, 96), "the key of \"bo\" is the point at infinity");
        assertRefused(hex(all.get(1).key()), STRAY_KEY, "the key of \"bo\" is outside the subgroup");
        assertRefused(hex(all.get(1).proof()), INFINITY, "the proof of possession of \"bo\" is the point at infinity");
        assertRefused(
                hex(all.get(1).proof()), STRAY_SIGNATURE, "the proof of possession of \"bo\" is outside the subgroup");
        assertRefused(hex(all.get(1).key()), "zz", "is not 96 hexadecimal digits");
        assertRefused("\"bo\"", "\"ADA\"", "repeats that of the witness \"ada\"");
        assertRefused("address", "adress", "address");
    }

    @Test
    void aBadSignatureIsRefusedByName() {
        Bytes sound = signature.content.aggregate();
        assertRefused(new byte[] {7, 0}, sound, "the mask has 2 bytes, and this roster's has 1");
        assertRefused(new byte[] {23}, sound, "the mask names a witness beyond the end of the roster");
        assertRefused(new byte[] {3}, sound, "the mask has 2 signers, which is below the threshold of 3");
        assertRefused(new byte[] {15}, sound, "the signature is not that of the witnesses in its mask");
        assertRefused(
                new byte[] {7},
                Bytes.wrap(HexFormat.of().parseHex(INFINITY)),
                "the signature is the point at infinity");
        assertRefused(
                new byte[] {7},
                Bytes.wrap(HexFormat.of().parseHex(STRAY_SIGNATURE)),
                "the signature is outside the subgroup");
        assertThatThrownBy(() -> roster.verify(new byte[1], signature))
                .hasMessage("the signature is on another statement");
        assertThatThrownBy(() -> roster.verify(statement, signature, 0)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aSignatureIsBoundToItsRosterAndStatementButNotToAddresses() throws Exception {
        Roster renamed = edited("\"bo\"", "\"bob\"");
        Cosignature old = signature.content;
        Hash other = Hash.of(Bytes.EMPTY);

        edited("127.0.0.1", "example.org").verify(statement, signature);
        assertThatThrownBy(() -> renamed.verify(statement, signature)).hasMessage("the signature is by another roster");
        assertThatThrownBy(() -> new Cosignature(renamed.members.hash(), old.digest(), old.mask(), old.aggregate())
                        .verify(renamed.members, old.digest(), 3))
                .hasMessageContaining("is not that of");
        assertThatThrownBy(() -> new Cosignature(old.roster(), other, old.mask(), old.aggregate())
                        .verify(roster.members, other, 3))
                .hasMessageContaining("is not that of");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void encodingMarkAndLineEndsMakeNoDifference(String charset) throws Exception {
        String text =
                "\uFEFF" + Files.readString(SAMPLES.resolve("roster.toml")).replace("\n", "\r\n");

        Roster saved = Roster.read(Files.writeString(dir.resolve("saved.toml"), text, Charset.forName(charset)));

        assertThat(saved.members.list()).isEqualTo(roster.members.list());
    }

    @Test
    void noCutOrChangedSignatureVerifies() {
        byte[] sound = signature.encode();
        for (int at = 0; at < sound.length; at++) {
            byte[] changed = sound.clone();
            changed[at] ^= 1;
            for (byte[] bad : List.of(changed, Arrays.copyOf(sound, at))) {
                assertThatThrownBy(() -> roster.verify(statement, CollectiveSignature.decode(bad), 1))
                        .isInstanceOf(SignatureException.class);
            }
        }
    }

    private void assertRefused(byte[] mask, Bytes aggregate, String reason) {
        Cosignature bad =
                new Cosignature(signature.content.roster(), signature.content.digest(), Bytes.wrap(mask), aggregate);
        assertThatThrownBy(() -> roster.verify(
                        statement, CollectiveSignature.decode(bad.encode().toArray())))
                .isInstanceOf(SignatureException.class)
                .hasMessage(reason);
    }

    private void assertRefused(String text, String replacement, String reason) {
        assertThatThrownBy(() -> edited(text, replacement))
                .isInstanceOf(IOException.class)
                .hasMessageMatching(".*edited\\.toml\\D+\\d+.*")
                .hasMessageContaining(reason);
    }

    private Roster edited(String text, String replacement) throws IOException {
        return Roster.read(Files.writeString(
                dir.resolve("edited.toml"),
                Files.readString(SAMPLES.resolve("roster.toml")).replace(text, replacement)));
    }

    private static String hex(Bytes bytes) {
        return HexFormat.of().formatHex(bytes.unwrap());
    }
}
