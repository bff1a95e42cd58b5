package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.wire.Bytes;

class WritingKeyFoldersTest {
    private final List<Membership> members = Groups.deal(4, 1);

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 64})
    void whatIsWrittenIsReadBack(int parties) throws IOException {
        List<Membership> dealt = Groups.deal(parties, 1);
        Membership last = dealt.get(parties - 1);
        Path out = dir.resolve("absent/parents/group");
        KeyFolders.write(out, dealt);
        Membership read = KeyFolders.readParty(out.resolve(last.name()));

        assertThat(read.self()).isEqualTo(parties - 1);
        assertThat(Groups.secretsOf(read)).isEqualTo(Groups.secretsOf(last));
        assertThat(List.of(
                        read.group(),
                        KeyFolders.readPublic(out.resolve("public")),
                        KeyFolders.readPublic(out.resolve("party-0"))))
                .allMatch(group -> group.spec().equals(last.group().spec()))
                .allMatch(group -> group.fingerprint().equals(last.group().fingerprint()));
    }

    @Test
    void theGroupFileBeginsWithEveryKeyThatMayBeEdited() throws IOException {
        KeyFolders.write(dir, members);

        assertThat(Files.readAllLines(dir.resolve("party-0/group.toml")).get(0))
                .contains("address", "fast-path", "tls", "retention", "listen", "refresh-every");
    }

    @Test
    void aFolderHoldsNoSecretsButItsPartys() throws IOException {
        KeyFolders.write(dir, members);

        assertThat(secretsIn(dir.resolve("public"))).isEmpty();
        for (Membership member : members) {
            assertThat(secretsIn(dir.resolve(member.name()))).isEqualTo(Set.copyOf(Groups.secretsOf(member)));
        }
    }

    @Test
    void modesKeepSecretsToTheOwner() throws IOException {
        assumeTrue(dir.getFileSystem().supportedFileAttributeViews().contains("posix"));
        KeyFolders.write(dir, members);

        assertThat(Files.getPosixFilePermissions(dir.resolve("party-0")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(dir.resolve("party-0/secret.keys")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void accessListsKeepSecretsToTheOwner() throws IOException {
        try (FileSystem disk = Jimfs.newFileSystem(Configuration.windows().toBuilder()
                .setAttributeViews("basic", "acl")
                .build())) {
            KeyFolders.write(disk.getPath("C:\\group"), members);

            for (String name : List.of("C:\\group\\party-0", "C:\\group\\party-0\\secret.keys")) {
                AclFileAttributeView view = Files.getFileAttributeView(disk.getPath(name), AclFileAttributeView.class);
                assertThat(view.getAcl()).extracting(AclEntry::principal).containsExactly(view.getOwner());
            }
        }
    }

    @Test
    void aFileSystemWithoutPermissionsWillDo() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(dir.resolve("keys.zip"), Map.of("create", "true"))) {
            KeyFolders.write(zip.getPath("/group"), members);

            assertThat(KeyFolders.readParty(zip.getPath("/group/party-3")).self())
                    .isEqualTo(3);
        }
    }

    @Test
    void aSecondDealingChangesNothing() throws IOException {
        KeyFolders.write(dir, members);
        Map<Path, Bytes> before = snapshot(dir);

        assertThatThrownBy(() -> KeyFolders.write(dir, Groups.deal(7, 2))).hasMessageContaining("never overwritten");
        assertThat(snapshot(dir)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"party-3", "public"})
    void evenAnEmptyFolderInTheWayStopsTheDealing(String name) throws IOException {
        Path obstacle = Files.createDirectory(dir.resolve(name));

        assertThatThrownBy(() -> KeyFolders.write(dir, members)).hasMessageContaining(name + ": this already exists");
        assertThat(snapshot(dir)).containsOnlyKeys(dir, obstacle);
    }

    @Test
    void aDanglingLinkInTheWayIsNotFollowed() throws IOException {
        try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix())) {
            Files.createSymbolicLink(disk.getPath("/party-1"), disk.getPath("/elsewhere"));

            assertThatThrownBy(() -> KeyFolders.write(disk.getPath("/"), members))
                    .hasMessageStartingWith("/party-1: this already exists");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "file/below"})
    void aFileIsNoPlaceToDealInto(String out) throws IOException {
        Files.createFile(dir.resolve("file"));

        assertThatThrownBy(() -> KeyFolders.write(dir.resolve(out), members))
                .hasMessageEndingWith("file: this is not a folder");
    }

    @Test
    void aDiskThatFillsUpAtAnyFileIsLeftAsItWas() throws IOException {
        int filesWritten = 4 * members.size() + 2;
        for (int blocks = 1; blocks <= filesWritten; blocks++) {
            Configuration small = Configuration.unix().toBuilder()
                    .setBlockSize(4096)
                    .setMaxSize(blocks * 4096L)
                    .build();
            try (FileSystem disk = Jimfs.newFileSystem(small)) {
                Files.writeString(disk.getPath("/work/notes"), "mine");
                Map<Path, Bytes> before = snapshot(disk.getPath("/"));

                assertThatThrownBy(() -> KeyFolders.write(disk.getPath("/work/new/group"), members))
                        .hasMessageMatching("/work/new/group/.*: cannot be written: out of disk space");
                assertThat(snapshot(disk.getPath("/"))).isEqualTo(before);
            }
        }
    }

    @Test
    void membershipsOfTwoGroupsAreACallersMistake() {
        List<Membership> mixed = List.of(members.get(0), Groups.deal(4, 2).get(1));

        assertThatThrownBy(() -> KeyFolders.write(dir, mixed)).isInstanceOf(IllegalArgumentException.class);
        assertThat(dir).isEmptyDirectory();
    }

    private Set<Bytes> secretsIn(Path folder) throws IOException {
        Collection<Bytes> files = snapshot(folder).values();
        return members.stream()
                .flatMap(member -> Groups.secretsOf(member).stream())
                .filter(secret -> files.stream()
                        .anyMatch(file ->
                                com.google.common.primitives.Bytes.indexOf(file.unwrap(), secret.unwrap()) >= 0))
                .collect(Collectors.toSet());
    }

    private static Map<Path, Bytes> snapshot(Path root) throws IOException {
        Map<Path, Bytes> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                contents.put(path, Files.isRegularFile(path) ? Bytes.wrap(Files.readAllBytes(path)) : Bytes.EMPTY);
            }
        }
        return contents;
    }
}
