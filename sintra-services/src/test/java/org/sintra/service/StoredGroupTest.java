package org.sintra.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.service.Estate.FOUNDERS;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Group;
import org.sintra.Node;
import org.sintra.broadcast.VerifiableConsistentBroadcast;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.service.internal.kv.Command;
import org.sintra.service.internal.kv.KeyValueStore;
import org.sintra.service.internal.kv.Reply;

/** The folders of a group that an earlier version has run, as {@link #makeIfAsked} tells. Their keys protect nothing. */
@Timeout(120)
class StoredGroupTest {
    private static final Path SAMPLE = Path.of("src/test/resources/group-1.zip");
    private static final Duration LONG = Duration.ofMinutes(1);

    /** It fails if it is applied twice. */
    private static final Command SWAP = Command.cas(Bytes.utf8("swapped"), Bytes.utf8("old"), Bytes.utf8("new"));

    @TempDir
    Path dir;

    @BeforeAll
    static void makeIfAsked(@TempDir Path made) throws Exception {
        if (!Boolean.getBoolean("samples.add") || Files.exists(SAMPLE)) {
            return;
        }
        try (Estate estate = new Estate(made, spec -> spec);
                Client client = Client.open(estate.folder("alice"), KeyValueStore.ID)) {
            List<Node> nodes = serve(estate);
            List<VerifiableConsistentBroadcast> news = nodes.stream()
                    .map(node -> new VerifiableConsistentBroadcast(node, "news", 0))
                    .toList();
            news.get(0).send("buy 10".getBytes(UTF_8));
            news.get(1).receive();
            Files.write(made.resolve("closing"), news.get(1).getClosing());

            put(client, "early", "in a snapshot");
            put(client, "swapped", "old");
            Ticket ticket = client.newTicket();
            Files.writeString(made.resolve("ticket"), ticket.toString());
            client.invoke(ticket, SWAP.encode().toArray(), LONG);
            while (!haveSnapshots(made)) {
                put(client, "filler", "");
            }
            estate.refresh(FOUNDERS);
            put(client, "late", "in the log");
            estate.create("newcomer");
        }
        try (FileSystem zip = FileSystems.newFileSystem(SAMPLE, Map.of("create", true))) {
            copy(made, zip.getPath("/"));
        }
    }

    @BeforeEach
    void unpack() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(SAMPLE)) {
            copy(zip.getPath("/"), dir);
        }
    }

    @Test
    void itGoesOnWithItsValuesItsTicketAndItsKeys() throws Exception {
        assertThat(haveSnapshots(dir)).isTrue();
        try (Estate estate = Estate.onFreePorts(dir);
                Client client = Client.open(estate.folder("alice"), KeyValueStore.ID)) {
            assertThat(serve(estate)).allMatch(node -> node.group().epoch() == 1);
            String ticket = Files.readString(dir.resolve("ticket"));

            assertThat(get(client, "early")).isEqualTo("in a snapshot");
            assertThat(get(client, "late")).isEqualTo("in the log");
            assertThat(Ticket.parse(ticket)).hasToString(ticket);
            assertThat(client.invoke(Ticket.parse(ticket), SWAP.encode().toArray(), LONG))
                    .isEqualTo(Reply.of(Reply.Status.OK).encode().toArray());
            assertThat(get(client, "swapped")).isEqualTo("new");

            estate.refresh(FOUNDERS);
            put(client, "today", "one more");
            assertThat(get(client, "today")).isEqualTo("one more");
        }
    }

    @Test
    void itsClosingIsValid() throws IOException {
        byte[] closing = Files.readAllBytes(dir.resolve("closing"));

        assertThat(VerifiableConsistentBroadcast.isValidClosing(Group.read(dir.resolve("public")), "news.0", closing))
                .isTrue();
        assertThat(VerifiableConsistentBroadcast.getPayloadFromClosing(closing))
                .asString(UTF_8)
                .isEqualTo("buy 10");
    }

    @Test
    void itsNewcomersFolderOpens() throws IOException {
        assertThat(KeyFolders.read(dir.resolve("newcomer"), Optional.empty()).isNewcomers())
                .isTrue();
    }

    private static List<Node> serve(Estate estate) {
        List<Node> nodes = estate.start(FOUNDERS);
        nodes.forEach(node -> ReplicatedService.start(node, KeyValueStore.ID, new KeyValueStore()));
        return nodes;
    }

    private static void put(Client client, String key, String value) throws InterruptedException {
        client.invoke(Command.put(Bytes.utf8(key), Bytes.utf8(value)).encode().toArray(), LONG);
    }

    private static String get(Client client, String key) throws Exception {
        byte[] reply = client.query(Command.get(Bytes.utf8(key)).encode().toArray(), LONG);
        return new String(Decoder.decode(Bytes.wrap(reply), Reply::read).value().unwrap(), UTF_8);
    }

    private static boolean haveSnapshots(Path group) throws IOException {
        for (String party : FOUNDERS) {
            try (Stream<Path> files = Files.walk(group.resolve(party))) {
                if (files.noneMatch(file -> file.toString().endsWith(".manifest"))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.skip(1).toList()) {
                Path copy = Files.copy(file, to.resolve(from.relativize(file).toString()));
                if (Files.getFileStore(copy).supportsFileAttributeView("posix")) {
                    Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rwx------"));
                }
            }
        }
    }
}
