package org.sintra.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.service.Estate.FOUNDERS;
import static org.sintra.service.Tally.bytes;
import static org.sintra.service.Tally.number;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Group;
import org.sintra.Node;
import org.sintra.agreement.ArrayAgreement;
import org.sintra.broadcast.VerifiableConsistentBroadcast;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Channel;
import org.sintra.channel.ConsistentChannel;
import org.sintra.channel.ReliableChannel;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.internal.group.Certificates;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.Role;

/** Real nodes get new keys while they work. */
@Timeout(120)
class RefreshTest {
    @TempDir
    Path dir;

    static List<BiFunction<Node, String, Channel>> kinds() {
        return List.of(AtomicChannel::new, SecureAtomicChannel::new, ReliableChannel::new, ConsistentChannel::new);
    }

    @Test
    void channelsOfEveryKindGoOnUnderLoadAndLoseNothing() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<Node> nodes = estate.start(FOUNDERS);
            List<Traffic> loads = IntStream.range(0, 4)
                    .mapToObj(kind ->
                            new Traffic(nodes, node -> kinds().get(kind).apply(node, "kind " + kind)))
                    .toList();

            for (int i = 0; i < 3; i++) {
                estate.refresh(FOUNDERS);
            }

            for (Traffic load : loads) {
                load.finish(FOUNDERS);
            }
        }
    }

    @Test
    void everySecretIsNewAndNoOldOneIsLeftInTheFolder() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            Membership old = KeyFolders.readParty(estate.folder("party-1"));
            Path sameBlocks = Files.createLink(
                    dir.resolve("same blocks"), estate.folder("party-1").resolve("secret.keys"));
            estate.start(FOUNDERS);

            estate.refresh(FOUNDERS);
            estate.stop(FOUNDERS);

            Membership next = KeyFolders.readParty(estate.folder("party-1"));
            assertThat(next.group().id()).isEqualTo(old.group().id());
            assertThat(next.group().epoch().keys())
                    .doesNotContainAnyElementsOf(old.group().epoch().keys());
            assertThat(next.linkKey(0)).isNotEqualTo(old.linkKey(0));
            assertThat(Files.readAllBytes(sameBlocks)).containsOnly(0);
            for (Role role : List.of(Role.COIN, Role.CIPHER)) {
                BigInteger share = old.secrets().stake().orElseThrow().of(role).share();
                assertThat(filesHolding(estate.folder("party-1"), share)).isEmpty();
                assertThat(filesHolding(
                                estate.folder("party-1"),
                                next.secrets().stake().orElseThrow().of(role).share()))
                        .containsExactly("secret.keys");
            }
        }
    }

    @Test
    void aSleeperRecoversItsSharesAfterSeveralRefreshesAndIsNeeded() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            byte[] bid = SecureAtomicChannel.encrypt("bids", Group.read(estate.folder("public")), bytes("ten"));
            List<String> awake = FOUNDERS.subList(0, 3);
            List<SecureAtomicChannel> channels = estate.start(awake).stream()
                    .map(node -> new SecureAtomicChannel(node, "bids"))
                    .toList();
            for (int i = 0; i < 3; i++) {
                channels.get(0).sendAsync(bytes("round " + i)).get();
                estate.refresh(awake);
            }

            SecureAtomicChannel sleeper = new SecureAtomicChannel(estate.start("party-3"), "bids");
            estate.awaitEpoch("party-3", 3);
            estate.stop(List.of("party-0"));
            sleeper.sendCiphertext(bid);
            estate.refresh(FOUNDERS.subList(1, 4));

            for (String expected : List.of("round 0", "round 1", "round 2", "ten")) {
                assertThat(sleeper.receive()).isEqualTo(bytes(expected));
            }
        }
    }

    @Test
    void anAgreementThatIsOpenGoesOnAndAnOldClosingStaysValid() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<Node> nodes = estate.start(FOUNDERS);
            List<VerifiableConsistentBroadcast> news = nodes.stream()
                    .map(node -> new VerifiableConsistentBroadcast(node, "news", 0))
                    .toList();
            news.get(0).send(bytes("old"));
            news.get(1).receive();
            List<ArrayAgreement> votes =
                    nodes.stream().map(node -> new ArrayAgreement(node, "vote")).toList();
            votes.subList(0, 2).forEach(vote -> vote.propose(bytes("early"), value -> true));

            estate.refresh(FOUNDERS);
            votes.get(2).propose(bytes("late"), value -> true);

            assertThat(votes.get(0).decide())
                    .isEqualTo(votes.get(1).decide())
                    .isEqualTo(votes.get(2).decide());
            assertThat(VerifiableConsistentBroadcast.isValidClosing(
                            nodes.get(3).group(), "news.0", news.get(1).getClosing()))
                    .isTrue();
        }
    }

    @Test
    void aClientFollowsAndItsRequestsAreAppliedOnce() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec.withRetentionBytes(1 << 20));
                Client client = Client.open(estate.folder("alice"), "tally")) {
            estate.start(FOUNDERS).forEach(node -> ReplicatedService.start(node, "tally", new Tally()));
            List<CompletableFuture<byte[]>> results = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                IntStream.range(0, 300).forEach(unused -> results.add(client.invokeAsync(bytes("add 1"))));
                estate.refresh(FOUNDERS);
            }

            assertThat(number(client.invoke(bytes("add 0")))).isEqualTo(900);
            assertThat(results.stream().map(result -> number(result.join())))
                    .isSorted()
                    .doesNotHaveDuplicates();
            assertThat(Group.read(estate.folder("alice")).epoch()).isEqualTo(3);
        }
    }

    @Test
    void aScheduleStartsOneAndRsaCertificatesOutliveIt() throws Exception {
        try (Estate estate = new Estate(
                dir,
                spec -> spec.withRefreshEvery(Duration.ofSeconds(1)).withCertificates(new Certificates.Rsa(2048)))) {
            List<AtomicChannel> channels = estate.start(FOUNDERS).stream()
                    .map(node -> new AtomicChannel(node, "orders"))
                    .toList();

            estate.awaitEpoch("party-2", 1);
            channels.get(2).send(bytes("after"));

            assertThat(channels.get(3).receive()).isEqualTo(bytes("after"));
        }
    }

    private static List<String> filesHolding(Path folder, BigInteger secret) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (com.google.common.primitives.Bytes.indexOf(Files.readAllBytes(file), secret.toByteArray()) >= 0) {
                    found.add(file.getFileName().toString());
                }
            }
        }
        return found;
    }
}
