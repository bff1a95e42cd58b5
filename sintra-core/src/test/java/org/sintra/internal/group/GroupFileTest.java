package org.sintra.internal.group;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.machine.Quorums;

class GroupFileTest {
    private static final String CLEAN = """
            name = "demo"
            [[party]]
            name = "zürich"
            address = "127.0.0.1:7101"
            listen = "0.0.0.0:7101"
            [[party]]
            name = "tokyo"
            address = "tokyo.example.org:7102"
            [[party]]
            name = "new york"
            address = "[2001:db8::1]:7103"
            [[party]]
            name = "straße"
            address = "127.0.0.1:7104"
            """;

    private static final GroupSpec GROUP = new GroupSpec(
            "demo",
            1,
            true,
            ImmutableList.of(
                    party("zürich", "127.0.0.1:7101", "0.0.0.0:7101"),
                    party("tokyo", "tokyo.example.org:7102", "tokyo.example.org:7102"),
                    party("new york", "[2001:db8::1]:7103", "[2001:db8::1]:7103"),
                    party("straße", "127.0.0.1:7104", "127.0.0.1:7104")));

    @TempDir
    Path folder;

    @Test
    void defaultsAreTheMostFaultsTheFastPathAndListeningOnTheAddress() throws IOException {
        assertThat(read(CLEAN)).isEqualTo(GROUP);
    }

    @Test
    void formattedTextReadsBackEqual() throws IOException {
        GroupSpec unusual = new GroupSpec("the \"東京\" group 👩\u200d💻", 0, false, GROUP.parties());
        for (GroupSpec group : List.of(
                GROUP,
                unusual,
                GROUP.withDurability(Durability.MEMORY),
                GROUP.withRetentionBytes(1_234_567),
                GROUP.withCertificates(new Certificates.Rsa(3072)),
                loopback(1),
                loopback(64))) {
            assertThat(read(GroupFile.format(group))).isEqualTo(group);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fast-path = true        | SYNC   | 1073741824
            durability = "sync"     | SYNC   | 1073741824
            durability = " Memory"  | MEMORY | 16777216
            retention = 1_048_576   | SYNC   | 1048576
            retention = "64 MiB"    | SYNC   | 67108864
            retention = " 2TiB "    | SYNC   | 2199023255552
            """)
    void retentionIsWhatTheFileSaysOrTheDefaultOfTheDurability(String setting, Durability durability, long bytes)
            throws IOException {
        GroupSpec group = read(setting + "\n" + CLEAN);

        assertThat(group.durability()).isEqualTo(durability);
        assertThat(group.retentionBytes()).isEqualTo(bytes);
    }

    @Test
    void certificatesAreMultiSignaturesUnlessTheFileAsksForRsa() throws IOException {
        String rsa = "certificates = \" RSA\"\n";
        assertThat(read("certificates = \"multi\"\n" + CLEAN)).isEqualTo(GROUP);
        assertThat(read(rsa + CLEAN).certificates()).isEqualTo(new Certificates.Rsa(2048));
        assertThat(read(rsa + "rsa-bits = 4096\n" + CLEAN).certificates()).isEqualTo(new Certificates.Rsa(4096));
        for (long bits : new long[] {-2048, 1024, 2049, 4104, (1L << 32) + 2048}) {
            assertThatThrownBy(() -> read(rsa + "rsa-bits = " + bits + "\n" + CLEAN))
                    .hasMessageEndingWith(":2: rsa-bits = " + bits + " is not a multiple of 8 from 2048 to 4096");
        }
    }

    @Test
    void theSampleFilesAreValid() throws IOException {
        assertThat(GroupFile.read(Path.of("../config/four.toml")).quorums()).isEqualTo(new Quorums(4, 1));
        assertThat(GroupFile.read(Path.of("../config/seven.toml")).quorums()).isEqualTo(new Quorums(7, 2));
        assertThat(GroupFile.read(Path.of("../config/signing.toml")).signing()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void encodingMarkAndLineEndsMakeNoDifference(String charset) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            for (String lineEnd : List.of("\n", "\r\n", "\r")) {
                assertThat(read((mark + CLEAN.replace("\n", lineEnd)).getBytes(Charset.forName(charset))))
                        .isEqualTo(GROUP);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1:7104    | ' 127.0.0.1 : 7104\u00a0'
            127.0.0.1:7104    | [::ffff:127.0.0.1]:07104
            tokyo.example.org | TOKYO.Example.ORG
            2001:db8::1       | 2001:0DB8:0:0:0:0:0:0001
            zürich            | ' zu\u0308rich '
            """)
    void otherSpellingsMakeNoDifference(String clean, String other) throws IOException {
        assertThat(read(CLEAN.replace(clean, other))).isEqualTo(GROUP);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            faults = 2           | faults = 2 needs at least 7 parties (n > 3t), but the file has 4; add parties or set faults = 1
            faults = 4294967297  | faults = 4294967297 needs at least
            faults = -1          | faults = -1 is negative
            certificates = "bls" | certificates "bls" is neither "multi" nor "rsa"
            rsa-bits = 2048      | rsa-bits has no effect without certificates = "rsa"
            faults = "1"         | faults must be a whole number without quotes, not "1"
            faults = 1.0         | faults must be a whole number without quotes, not 1.0
            fast-path = "no"     | fast-path must be true or false without quotes, not "no"
            fast_path = true     | unknown key "fast_path"; did you mean "fast-path"?
            Faults = 1           | unknown key "Faults"; did you mean "faults"?
            fualts = 1           | unknown key "fualts"; did you mean "faults"?
            [[parties]]          | unknown key "parties"; did you mean "party"?
            colour = "red"       | unknown key "colour"; the keys here are name, faults, fast-path
            signing = "yes"      | signing must be true or false without quotes
            refresh-every = "1"  | refresh-every "1"
            refresh-every = "0s" | refresh-every "0s"
            refresh-every = "3651d" | refresh-every "3651d"
            refresh_every = "1d" | unknown key "refresh_every"; did you mean "refresh-every"?
            term = -1            | term
            durability = "disk"  | durability "disk" is neither "sync" nor "memory"
            durability = true    | durability must be text in quotes, not true
            retention = "64 MB"  | retention "64 MB" has no clear unit; use one of B, KiB, MiB, GiB, TiB
            retention = "64M"    | retention "64M" has no clear unit
            retention = "64 Mib" | retention "64 Mib" has no clear unit
            retention = "64"     | retention "64" has no clear unit
            retention = "1,024 MiB" | retention "1,024 MiB" is not a whole number with a unit
            retention = "1.024 GiB" | retention "1.024 GiB" is not a whole number with a unit
            retention = 1e9      | retention must be a whole number of bytes, or text such as "64 MiB"
            retention = 1048575  | retention must be from 1 MiB to 1024 TiB
            retention = -1       | retention must be from
            retention = "16777217 TiB" | retention must be from
            retention = "99999999999999999999 B" | retention must be from
            "a\\u001b[2J\\n" = 1 | unknown key "a\\x1b[2J\\n"
            name = "again"       | bad TOML at "name = \\"again\\""
            fast-path = yes      | bad TOML at "fast-path = yes"
            """)
    void aBadSettingIsNamedWithItsLine(String setting, String message) {
        assertRefusal(CLEAN.replace("\"demo\"\n", "\"demo\"\n" + setting + "\n"))
                .startsWith(":2: " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name\u00a0= "demo"        | U+00A0 (no-break space); type a plain space in its place
            name = "🙂"\u200b         | U+200B (zero width space); remove it
            name = “demo”             | U+201C (left double quotation mark); type a straight quote in its place
            name = "demo”             | U+201D (right double quotation mark); type a straight quote in its place
            näme = "demo"             | U+00E4 (latin small letter a with diaeresis)
            name = demo               | ; text goes in double quotes
            name = "C:\\Users\\demo"  | ; in a path, write / for each backslash
            """)
    void whatAnEditorOrAHabitHasPutInIsExplained(String line, String advice) {
        assertRefusal(CLEAN.replace("name = \"demo\"", line))
                .startsWith(":1: bad TOML")
                .endsWith(advice);
    }

    @Test
    void anAddressThatNamesNoHostIsRefusedWithAdviceThatHoldsForAWitnessToo() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PartySpec.parse("ada", "0.0.0.0:7100", Optional.empty()))
                .withMessageEndingWith("names no host that others can reach; give the host's own name or address");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1                | has no port
            127.0.0.1:               | has no port
            127.0.0.1:0              | has a bad port
            127.0.0.1:65536          | has a bad port
            127.0.0.1:-1             | has a bad port
            127.0.0.1:http           | has a bad port
            :7104                    | has no host
            0.0.0.0:7104             | names no host that others can reach
            [::]:7104                | names no host that others can reach
            ::1:7104                 | is not HOST:PORT
            tcp://example.org        | is not HOST:PORT
            [example.org]:7104       | has no valid IPv6 address
            [fe80::1%eth0]:7104      | has an IPv6 zone
            127.0.0.256:7104         | has no valid IPv4 address
            127.0.0.010:7104         | has no valid IPv4 address
            127.1:7104               | has no valid IPv4 address
            two words:7104           | has no valid host name
            example..org:7104        | has no valid host name
            127.0.0.1 :7101          | repeats "127.0.0.1:7101" of line 4
            localhost:7101           | repeats "127.0.0.1:7101" of line 4
            Tokyo.Example.Org.:7102  | repeats "tokyo.example.org:7102" of line 8
            [2001:DB8:0::1]:7103     | repeats "[2001:db8::1]:7103" of line 11
            """)
    void aBadAddressIsNamedWithItsLine(String address, String message) {
        assertRefusal(CLEAN.replace("127.0.0.1:7104", address))
                .startsWith(":14: address \"" + address + "\" " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''           | is empty
            ..           | must start with a letter or a digit
            -rf          | must start with a letter or a digit
            ../up        | contains "/"
            a\\\\b       | contains "\\\\"
            c:           | contains ":"
            a\\tb        | contains U+0009
            a\\u200bb    | contains U+200B (zero width space)
            end.         | must not end with a dot
            Public       | is taken by the folder of public keys
            ｐublic      | is taken by the folder of public keys
            NUL.txt      | cannot be a folder's name on Windows
            tokyo        | repeats "tokyo" of line 7
            TOKYO        | repeats "tokyo" of line 7
            ZU\u0308RICH | repeats "zürich" of line 3
            """)
    void aNameThatIsUnfitForAFolderIsRefused(String name, String message) {
        assertRefusal(CLEAN.replace("straße", name)).startsWith(":13: name \"").contains("\" " + message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\n", "\\u202e", "\\u2028", "\\\\"})
    void aGroupsNameNeedsNoEscapes(String character) {
        assertRefusal(CLEAN.replace("demo", "de" + character + "mo"))
                .startsWith(":1: name")
                .contains("contains");
    }

    @Test
    void namesClashUnderFullCaseFolding() {
        assertRefusal(CLEAN.replace("\"tokyo\"", "\"STRASSE\"")).contains("repeats \"STRASSE\" of line 7");
    }

    @Test
    void aGroupMadeInCodeObeysTheRulesForNamesToo() {
        PartySpec tokyo = GROUP.parties().get(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> party("../up", "a:1", "a:1"))
                .withMessageContaining("contains \"/\"");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new GroupSpec("g", 0, true, ImmutableList.of(tokyo, party("Tokyo", "a:1", "a:1"))))
                .withMessageContaining("share a name");
    }

    @Test
    void aMissingOrMisplacedKeyIsNamedWithItsTable() {
        assertRefusal("").isEqualTo(": there is no [[party]]");
        assertRefusal(CLEAN.replace("name = \"demo\"", "")).isEqualTo(":1: the file lacks the key \"name\"");
        assertRefusal(CLEAN.replace("name = \"tokyo\"", "")).isEqualTo(":6: this [[party]] lacks the key \"name\"");
        assertRefusal(CLEAN.replace("listen", "lisen"))
                .isEqualTo(":5: unknown key \"lisen\"; did you mean \"listen\"?");
        assertRefusal(CLEAN + "faults = 1").endsWith("move it above the first [[party]]");
        assertRefusal("name = \"g\"\n[party]").startsWith(":2: party must be tables that are each headed [[party]]");
        assertRefusal("party = [1]").startsWith(":1: party must be tables");
        assertRefusal("party = []").isEqualTo(":1: there is no [[party]]");
    }

    @Test
    void everySizeHasALimit() {
        assertRefusal(GroupFile.format(loopback(64)) + "[[party]]").endsWith("at most 64 parties, not 65");
        assertRefusal(CLEAN.replace("straße", "ß".repeat(33))).endsWith("is longer than 64 bytes");
        assertRefusal(CLEAN.replace("tokyo.", "a.".repeat(9000))).endsWith("has a host name that is too long");
        assertRefusal("x = [\n".repeat(9000)).isEqualTo(":2001: the file is longer than the limit of 2000 lines");
        assertRefusal(CLEAN + "x = [" + "1,".repeat(100_000) + "]")
                .isEqualTo(":15: the file has more than the limit of 8000 commas and brackets");
        assertRefusal(CLEAN + "#".repeat(TextFile.MAX_BYTES)).contains("larger than the limit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "{a=", "[{a=", "\r", " ", "\"", "[],"})
    void deepNestingAndLongRunsAreRefusedLikeAnyOtherMistake(String piece) {
        assertRefusal("a = " + piece.repeat(TomlFile.MAX_MARKS / 2)).startsWith(":1: bad TOML");
        assertRefusal("a = " + piece.repeat(TextFile.MAX_BYTES / 5)).startsWith(":1: ");
    }

    @Test
    void longRunsOfCommentsAreReadAndCounted() throws IOException {
        String run = "# comment\n\n".repeat(10_000);
        assertThat(read(run + CLEAN + run)).isEqualTo(GROUP);
        assertRefusal(run + CLEAN + run + "port = 1").startsWith(":40015: unknown key");
        assertRefusal(run + CLEAN + run + "name = 1")
                .startsWith(":40015: bad TOML")
                .contains("line 20013");
    }

    @Test
    void aDeeplyDottedKeyIsRefused() {
        assertRefusal("a.".repeat(TextFile.MAX_BYTES / 3) + "a = 1").startsWith(":1: ");
        assertRefusal("[" + "a.".repeat(TextFile.MAX_BYTES / 3) + "a]").startsWith(":1: ");
    }

    @Test
    void otherEncodingsAreRefusedAndNotGuessed() {
        assertThatThrownBy(() -> read(CLEAN.getBytes(ISO_8859_1)))
                .hasMessageEndingWith(":3: this is not UTF-8 text; save the file as UTF-8");
        assertThatThrownBy(() -> read(CLEAN.getBytes(Charset.forName("UTF-32"))))
                .hasMessageEndingWith("save the file as UTF-8");
    }

    @Test
    void aFileThatCannotBeReadIsNamed() {
        assertThatThrownBy(() -> GroupFile.read(folder.resolve("no\nfile")))
                .hasMessage(folder + "/no\\nfile: no such file");
        assertThatThrownBy(() -> GroupFile.read(folder)).hasMessage(folder + ": this is a folder, not a file");
    }

    @Test
    void aDamagedFileIsReadOrRefusedInOneLine() throws IOException {
        Random random = new Random(1);
        byte[] noise = "\"'[]{}=.,:#\\\n\t 0-eTé\u001b".getBytes(UTF_8);
        int refused = 0;
        for (int i = 0; i < 500; i++) {
            byte[] bytes = CLEAN.getBytes(UTF_8);
            random.ints(1 + i % 4, 0, bytes.length).forEach(at -> bytes[at] = noise[random.nextInt(noise.length)]);
            try {
                assertThat(read(bytes).parties()).isNotEmpty();
            } catch (IOException e) {
                assertThat(e.getMessage()).matches("\\S+group\\.toml:\\P{Cc}+");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    /** The one line with which the text is refused, without the file's name at its start. */
    private AbstractStringAssert<?> assertRefusal(String text) {
        String file = folder.resolve("group.toml").toString();
        String message = assertThatThrownBy(() -> read(text))
                .isInstanceOf(IOException.class)
                .actual()
                .getMessage();
        assertThat(message).startsWith(file).doesNotContainPattern("\\p{Cc}").hasSizeLessThan(file.length() + 400);
        return assertThat(message.substring(file.length()));
    }

    private GroupSpec read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private GroupSpec read(byte[] bytes) throws IOException {
        return GroupFile.read(Files.write(folder.resolve("group.toml"), bytes));
    }

    private static GroupSpec loopback(int parties) {
        return GroupSpec.loopback(
                "local", IntStream.range(7000, 7000 + parties).boxed().toList());
    }

    private static PartySpec party(String name, String address, String listen) {
        return new PartySpec(name, HostAndPort.fromString(address), HostAndPort.fromString(listen));
    }
}
