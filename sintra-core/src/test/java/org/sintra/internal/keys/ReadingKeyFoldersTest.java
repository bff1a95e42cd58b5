package org.sintra.internal.keys;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

class ReadingKeyFoldersTest {
    private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
    private final List<Membership> members = Groups.deal(4, 1);
    private final Path party = disk.getPath("/demo/party-0");

    @BeforeEach
    void deal() throws IOException {
        KeyFolders.write(party.getParent(), members);
    }

    @AfterEach
    void closeDisk() throws IOException {
        disk.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /demo                    | this is not a party's folder: it holds the folders of a whole group
            /demo/public             | this is not a party's folder: it has the public files, but no secret.keys
            /work                    | this is not a party's folder: it has neither public.keys nor secret.keys
            /demo/party-0/group.toml | this is a file, not a party's folder
            /demo/party-9            | cannot be read: no such file or folder
            """)
    void anotherPlaceIsNamedForWhatItIs(String place, String problem) {
        assertThatThrownBy(() -> KeyFolders.readParty(disk.getPath(place)))
                .hasMessageStartingWith(place + ": " + problem);
    }

    @Test
    void theWholeDealingIsNoPublicFolder() {
        assertThatThrownBy(() -> KeyFolders.readPublic(party.getParent())).hasMessageContaining("name one of those");
    }

    @Test
    void aPathCannotBreakTheLine() {
        assertThatThrownBy(() -> KeyFolders.readParty(disk.getPath("/a\nb"))).hasMessageStartingWith("/a\\nb: ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"group.toml", "public.keys", "secret.keys"})
    void aMissingFileIsNamed(String name) throws IOException {
        Files.delete(party.resolve(name));
        assertRefused(name);

        Files.createDirectory(party.resolve(name));
        assertRefused(name + ": this is ");
    }

    @ParameterizedTest
    @EnumSource(names = {"PUBLIC", "SECRET"})
    void aFileCutAnywhereIsRefused(KeyFile file) throws IOException {
        byte[] good = Files.readAllBytes(file.in(party));
        for (int size = 0; size < good.length; size++) {
            Files.write(file.in(party), Arrays.copyOf(good, size));
            assertRefused(file.in(party) + ": the file is damaged (the input is cut short)");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PUBLIC", "SECRET"})
    void aFileChangedAnywhereIsRefused(KeyFile file) throws IOException {
        byte[] good = Files.readAllBytes(file.in(party));
        for (int i = 0; i <= good.length; i++) {
            byte[] changed = Arrays.copyOf(good, Math.max(good.length, i + 1));
            changed[i] ^= (byte) (1 << (i % 8));
            Files.write(file.in(party), changed);
            assertRefused(file.in(party) + ": ", "damaged");
        }
    }

    @Test
    void aFileOfTheOtherKindIsRefused() throws IOException {
        Files.copy(KeyFile.PUBLIC.in(party), KeyFile.SECRET.in(party), REPLACE_EXISTING);

        assertRefused("secret.keys: this is not a file of SINTRA secret keys");
    }

    @Test
    void aHugeFileIsRefused() throws IOException {
        Files.write(KeyFile.PUBLIC.in(party), new byte[KeyFile.MAX_BYTES + 1]);

        assertRefused("public.keys: the file is larger than the limit of 64 MiB");
    }

    @Test
    void aNewerFormatAsksForANewerRelease() throws IOException {
        Encoder out = new Encoder()
                .fixed(Bytes.utf8("SINTRA secret keys\n"))
                .number(2)
                .text("a body yet unknown");
        Files.write(
                KeyFile.SECRET.in(party),
                out.hash(Hash.of(out.toBytes())).toBytes().toArray());

        assertRefused("secret.keys: the file has format version 2", "use a newer SINTRA");
    }

    @Test
    void aGoodChecksumDoesNotExcuseBadKeys() throws IOException {
        byte[] body = members.get(0).group().keys().encode().toArray();
        body[Encoder.sizeOfBytes("demo".length()) - 1] = 'x';
        Files.write(KeyFile.PUBLIC.in(party), KeyFile.PUBLIC.seal(body));

        assertRefused("public.keys: the file is damaged (the epochs do not follow from each other)");
    }

    @ParameterizedTest
    @EnumSource(names = {"PUBLIC", "SECRET"})
    void keysOfAnotherDealingAreRefused(KeyFile file) throws IOException {
        KeyFolders.write(disk.getPath("/other"), Groups.deal(4, 2));
        Files.copy(file.in(disk.getPath("/other/party-0")), file.in(party), REPLACE_EXISTING);

        assertRefused("secret.keys and public.keys belong to different groups");
    }

    @Test
    void secretsThatDoNotMatchThePublicKeysAreRefused() throws IOException {
        SecretKeys own = members.get(0).secrets();
        SecretKeys foreign = Groups.deal(4, 2).get(0).secrets();
        Stake stake = own.stake().orElseThrow();
        Stake peers = members.get(1).secrets().stake().orElseThrow();
        for (SecretKeys wrong : List.of(
                own.movedTo(0, members.get(1).secrets().identity(), own.stake()),
                own.movedTo(0, foreign.identity(), own.stake()),
                own.movedTo(1, own.identity(), own.stake()),
                own.movedTo(0, own.identity(), foreign.stake()),
                own.movedTo(
                        0,
                        own.identity(),
                        Optional.of(new Stake(
                                stake.commitments(),
                                Map.of(Role.COIN, stake.of(Role.COIN), Role.CIPHER, peers.of(Role.CIPHER))))),
                own.movedTo(
                        0,
                        own.identity(),
                        Optional.of(new Stake(
                                stake.commitments(),
                                Map.of(Role.COIN, peers.of(Role.COIN), Role.CIPHER, stake.of(Role.CIPHER))))))) {
            Files.write(KeyFile.SECRET.in(party), KeyFile.SECRET.seal(wrong.encode()));
            assertRefused("secret.keys: these secrets do not match the keys in public.keys");
        }
    }

    @Test
    void aFolderMayTakeAnyNameButAnotherPartys() throws IOException {
        Path renamed = Files.move(party.resolveSibling("party-1"), disk.getPath("/keys"));
        assertThat(KeyFolders.readParty(renamed).self()).isEqualTo(1);

        Files.copy(KeyFile.SECRET.in(renamed), KeyFile.SECRET.in(party), REPLACE_EXISTING);
        assertRefused("these are the secret keys of \"party-1\", in the folder of \"party-0\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            demo       | test       | the name is "test", but the keys were dealt for "demo"
            faults = 1 | faults = 0 | faults = 0, but the keys were dealt for faults = 1
            party-2    | zurich     | [[party]] number 3 is "zurich", but the keys were dealt for "party-2"
            """)
    void whatTheKeysFixCannotBeEdited(String before, String after, String problem) throws IOException {
        edit(before, after);

        assertRefused("/demo/party-0/group.toml: " + problem);
        assertThatThrownBy(() -> KeyFolders.readPublic(party)).hasMessageContaining(problem);
    }

    @Test
    void partiesCannotBeAddedOrReordered() throws IOException {
        Files.writeString(party.resolve("group.toml"), GroupFile.format(Groups.spec(5)));
        assertRefused("the number of parties is 5, but the keys were dealt for 4");

        GroupSpec reversed =
                new GroupSpec("demo", 1, true, Groups.spec(4).parties().reverse());
        Files.writeString(party.resolve("group.toml"), GroupFile.format(reversed));
        assertRefused("[[party]] number 1 is \"party-3\"");
    }

    @Test
    void addressesListenAndTheFastPathCanBeEdited() throws IOException {
        edit("127.0.0.1:7101\"", "localhost:9001\"\nlisten = \"127.0.0.1:9002\"");
        edit("fast-path = true", "fast-path = false");
        PublicGroup group = KeyFolders.readParty(party).group();

        assertThat(group.id()).isEqualTo(members.get(0).group().id());
        assertThat(group.spec().fastPath()).isFalse();
        assertThat(group.spec().parties().get(0).address()).hasToString("localhost:9001");
        assertThat(group.spec().parties().get(0).listen()).hasToString("127.0.0.1:9002");
    }

    private void edit(String before, String after) throws IOException {
        Path file = party.resolve("group.toml");
        Files.writeString(file, Files.readString(file).replace(before, after));
    }

    private void assertRefused(String... parts) {
        assertThatThrownBy(() -> KeyFolders.readParty(party))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith(party.toString())
                .hasMessageContainingAll(parts)
                .hasMessageNotContaining("\n");
    }
}
