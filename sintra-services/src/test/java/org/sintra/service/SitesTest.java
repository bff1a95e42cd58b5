package org.sintra.service;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Node;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;

/** Three sites of real nodes, on loopback. The first has four servers, and each of the others one. */
class SitesTest {
    private static final String ID = "list";
    private static final Duration LONG = Duration.ofMinutes(2);
    private static final List<String> NAMES = List.of("lima", "oslo", "paris");
    private static final int FIRST_PORT =
            20_000 + (int) (ProcessHandle.current().pid() % 1000) * 10;
    private static final Map<String, Dealer.Deal> DEALS = new HashMap<>();

    /** Three of 1,024 bits. They are stored, since a search takes longer than the tests. */
    private static final List<BigInteger> PRIMES = new ArrayList<>();

    /** Lists who has sent each command. */
    private static final class Senders implements StateMachine {
        private String list = "";

        @Override
        public byte[] apply(String client, byte[] command) {
            list += client + " ";
            return query(command);
        }

        @Override
        public byte[] apply(byte[] command) {
            throw new UnsupportedOperationException();
        }

        @Override
        public byte[] query(byte[] query) {
            return list.getBytes(UTF_8);
        }

        @Override
        public void writeSnapshot(OutputStream out) throws IOException {
            out.write(list.getBytes(UTF_8));
        }

        @Override
        public void readSnapshot(InputStream in) throws IOException {
            list = new String(in.readAllBytes(), UTF_8);
        }
    }

    @TempDir
    Path dir;

    private final Map<String, List<Node>> nodes = new HashMap<>();
    private final Map<String, List<ReplicatedService>> services = new HashMap<>();
    private Path file;

    @BeforeAll
    static void deal() throws IOException {
        Files.readAllLines(Path.of("src/test/resources/safe-primes.txt"))
                .forEach(line -> PRIMES.add(new BigInteger(line, 16)));
        Iterator<Integer> ports =
                IntStream.range(FIRST_PORT, 32_768).filter(Deployment::isFree).iterator();
        for (String name : NAMES) {
            GroupSpec spec = GroupSpec.loopback(
                            name,
                            Stream.generate(ports::next)
                                    .limit(name.equals("lima") ? 4 : 1)
                                    .toList())
                    .withSite(true)
                    .withClients(List.of("alice"));
            DEALS.put(name, dealFor(name, spec));
        }
    }

    /** Each site's key leaves out another of the primes. */
    private static Dealer.Deal dealFor(String site, GroupSpec spec) {
        List<BigInteger> primes = new ArrayList<>(PRIMES);
        primes.remove(NAMES.indexOf(site));
        return Dealer.deal(spec, new SecureRandom(), primes.iterator());
    }

    @BeforeEach
    void writeTheFolders() throws IOException {
        for (String name : NAMES) {
            KeyFolders.write(dir.resolve(name), DEALS.get(name), Map.of());
        }
        file = Files.copy(Path.of("../config/sites/sites.toml"), dir.resolve("sites.toml"));
    }

    @AfterEach
    void stopAll() {
        stop(nodes.keySet().toArray(String[]::new));
    }

    @Test
    void updatesOfAllSitesAreAppliedOnceThroughARefreshAndARestartOfEverything() throws Exception {
        start("lima", "oslo", "paris");
        try (Client lima = client("lima");
                Client paris = client("paris")) {
            Ticket ticket = paris.newTicket();
            assertThat(paris.invoke(ticket, new byte[1], LONG)).asString(UTF_8).isEqualTo("paris/alice ");
            assertThat(lima.query(new byte[0], LONG)).asString(UTF_8).isEqualTo("paris/alice ");

            nodes.get("lima").stream().map(Node::refresh).toList().forEach(CompletableFuture::join);
            assertThat(lima.invoke(new byte[Client.MAX_PAYLOAD_BYTES], LONG))
                    .asString(UTF_8)
                    .isEqualTo("paris/alice lima/alice ");

            stop("lima", "oslo", "paris");
            start("lima", "oslo", "paris");
            assertThat(paris.invoke(ticket, new byte[1], LONG)).asString(UTF_8).isEqualTo("paris/alice ");
            assertThat(paris.query(new byte[0], LONG)).asString(UTF_8).isEqualTo("paris/alice lima/alice ");
        }
    }

    @Test
    void aSiteThatWasAwayGetsASnapshotAndOneThatIsAloneStillReads() throws Exception {
        start("lima", "oslo");
        String key = Client.create(dir.resolve("oslo/public"), "bob", dir.resolve("oslo/bob"));
        assertThat(services.get("oslo").get(0).admit("bob", key).get()).isTrue();
        try (Client bob = Client.open(dir.resolve("oslo/bob"), ID);
                Client paris = client("paris")) {
            for (int megabytes = 0; megabytes < 18; megabytes++) {
                bob.invoke(new byte[Client.MAX_PAYLOAD_BYTES], LONG);
            }
            start("paris");
            String all = "oslo/bob ".repeat(18) + "paris/alice ";
            assertThat(paris.invoke(new byte[1], LONG)).asString(UTF_8).isEqualTo(all);

            stop("lima", "oslo");
            assertThat(paris.queryPossiblyStale(new byte[0], LONG))
                    .asString(UTF_8)
                    .isEqualTo(all);
            assertThatThrownBy(() -> paris.query(new byte[0], Duration.ofMillis(300)))
                    .isInstanceOf(OutcomeUnknownException.class);
        }
    }

    @Test
    void aSiteReplacesItsRepresentativeWhileTheServiceRuns() throws Exception {
        try (Estate estate =
                new Estate(dir.resolve("estate"), spec -> spec.withSite(true), spec -> dealFor("lima", spec))) {
            Sites sites = edited("(?s)lima/public(.*oslo/public\").*", "estate/public$1");
            start(sites, "oslo");
            List<ReplicatedService> founders = estate.start(Estate.FOUNDERS).stream()
                    .map(node -> ReplicatedService.startAtSite(node, ID, new Senders(), sites))
                    .toList();
            try (Client lima = Client.open(estate.folder("alice"), ID);
                    Client oslo = client("oslo")) {
                Ticket ticket = lima.newTicket();
                lima.invoke(ticket, new byte[1], LONG);
                String key = Client.create(estate.folder("public"), "bob", estate.folder("bob"));
                assertThat(founders.get(0).admit("bob", key).get()).isFalse();

                CompletableFuture<ReplicatedService> newcomer = estate.join("pune")
                        .thenApply(node -> ReplicatedService.startAtSite(node, ID, new Senders(), sites));
                estate.approve(estate.propose(List.of("pune", "party-1", "party-2", "party-3")), Estate.FOUNDERS);

                // Oslo has the old addresses, and the vote of the server that has left is void.
                assertThat(oslo.invoke(new byte[1], LONG)).asString(UTF_8).isEqualTo("lima/alice oslo/alice ");
                assertThat(founders.get(1).admit("bob", key).get()).isFalse();
                assertThat(newcomer.get().admit("bob", key).get()).isTrue();
                assertThat(lima.invoke(ticket, new byte[1], LONG))
                        .asString(UTF_8)
                        .isEqualTo("lima/alice ");
                assertThat(lima.query(new byte[0], LONG)).asString(UTF_8).isEqualTo("lima/alice oslo/alice ");
            }
        }
    }

    @Test
    void aServiceKeepsTheSitesThatItBeganWith() throws Exception {
        start("oslo");
        ReplicatedService.start(nodes.get("oslo").get(0), "flat", new Senders());
        stop("oslo");
        try (Node node = Node.open(dir.resolve("oslo/party-0"))) {
            assertThatThrownBy(() -> ReplicatedService.start(node, ID, new Senders()))
                    .hasMessageContaining("as one of several sites");
            assertThatThrownBy(() -> ReplicatedService.startAtSite(node, "flat", new Senders(), Sites.read(file)))
                    .hasMessageContaining("without sites");
            assertThatThrownBy(() ->
                            ReplicatedService.startAtSite(node, ID, new Senders(), edited("\"lima\"", "\"quito\"")))
                    .hasMessageContaining("with other sites");
            assertThatThrownBy(() -> ReplicatedService.startAtSite(
                            node, ID, new Senders(), edited("(?s)name = \"oslo\".*?]]", "")))
                    .hasMessageContaining("is none of the sites");
        }
    }

    @Test
    void mistakesInTheSitesFileAreNamed() throws Exception {
        KeyFolders.write(
                dir.resolve("plain"), Dealer.deal(GroupSpec.loopback("plain", List.of(1)), new SecureRandom()));
        assertThat(edited("\"lima\"", "\"zurich\"").names()).containsExactly("oslo", "paris", "zurich");
        assertRefused("\"oslo\"", "\"LIMA\"", "the name repeats that of the site \"lima\"");
        assertRefused("\"oslo\"", "\"a/b\"", "name \"a/b\"");
        assertRefused("oslo/public", "lima/public", "the group repeats that of the site \"lima\"");
        assertRefused("oslo/public", "nowhere", "nowhere");
        assertRefused("oslo/public", "plain/public", "site = true");
        assertRefused("public =", "pubilc =", "did you mean \"public\"");
        assertRefused("(?s)\\[\\[site]]\nname = \"oslo.*", "", "2 to 16 sites, not 1");
    }

    @Test
    void encodingMarkAndLineEndsMakeNoDifference() throws IOException {
        String text = "\uFEFF" + Files.readString(file).replace("\n", "\r\n");
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            Sites saved = Sites.read(Files.writeString(dir.resolve("saved.toml"), text, charset));

            assertThat(saved.names()).containsExactlyElementsOf(NAMES);
            saved.groups.forEach((name, group) -> assertThat(group.id())
                    .isEqualTo(DEALS.get(name).members().get(0).group().id()));
        }
    }

    private void assertRefused(String pattern, String replacement, String reason) {
        assertThatThrownBy(() -> edited(pattern, replacement))
                .isInstanceOf(IOException.class)
                .hasMessageMatching(".*edited\\.toml\\D+\\d+.*")
                .hasMessageContaining(reason);
    }

    private Sites edited(String pattern, String replacement) throws IOException {
        return Sites.read(Files.writeString(
                dir.resolve("edited.toml"), Files.readString(file).replaceAll(pattern, replacement)));
    }

    private Client client(String site) throws IOException {
        return Client.open(dir.resolve(site).resolve("alice"), ID);
    }

    private void start(String... sites) throws IOException {
        start(Sites.read(file), sites);
    }

    private void start(Sites all, String... sites) throws IOException {
        for (String site : sites) {
            nodes.put(site, new ArrayList<>());
            services.put(site, new ArrayList<>());
            for (Membership member : DEALS.get(site).members()) {
                Node node = Node.open(dir.resolve(site).resolve(member.name()));
                nodes.get(site).add(node);
                services.get(site).add(ReplicatedService.startAtSite(node, ID, new Senders(), all));
            }
        }
    }

    /** Side by side, since each may linger for its peers. */
    private void stop(String... sites) {
        Stream.of(sites)
                .flatMap(site -> nodes.remove(site).stream())
                .map(node -> CompletableFuture.runAsync(node::close, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }
}
