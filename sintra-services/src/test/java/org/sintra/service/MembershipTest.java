package org.sintra.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.sintra.service.Estate.FOUNDERS;
import static org.sintra.service.Tally.bytes;
import static org.sintra.service.Tally.number;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.ClosedException;
import org.sintra.Group;
import org.sintra.Node;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Delivery;
import org.sintra.channel.GapException;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.internal.keys.KeyFolders;

/** Real nodes come and go while their group works. */
@Timeout(120)
class MembershipTest {
    private static final List<String> SUCCESSORS = List.of("oslo", "lima", "pune", "perth");

    @TempDir
    Path dir;

    @Test
    void channelsOfEveryKindGoOnUnderLoadWhenOneLeavesAndFourJoin() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<Node> nodes = estate.start(FOUNDERS);
            List<Traffic> loads = IntStream.range(0, 4)
                    .mapToObj(kind -> new Traffic(
                            nodes, node -> RefreshTest.kinds().get(kind).apply(node, "kind " + kind)))
                    .toList();
            List<CompletableFuture<Node>> newcomers = join(estate, SUCCESSORS);
            List<String> next = List.of("oslo", "party-3", "lima", "party-1", "pune", "party-2", "perth");

            estate.approve(estate.propose(next), FOUNDERS);
            newcomers.forEach(newcomer -> loads.forEach(load -> load.add(newcomer.join())));

            for (Traffic load : loads) {
                load.finish(next);
                load.checkNothingLostOf("party-0", "party-1");
            }
            assertThat(nodes.get(0).status().hasLeft()).isTrue();
            assertThat(KeyFolders.readParty(estate.folder("party-0")).secrets().stake())
                    .isEmpty();
            assertThat(List.of(
                            nodes.get(3).index(),
                            nodes.get(3).group().size(),
                            nodes.get(3).group().faults()))
                    .containsExactly(1, 7, 2);
        }
    }

    @Test
    void theKeysTheStateAndTheClientsOutliveAllTheServers() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec.withSigning(true));
                Client client = Client.open(estate.folder("alice"), "tally");
                SigningClient signer = SigningClient.open(estate.folder("alice"))) {
            Group founding = Group.read(estate.folder("public"));
            byte[] bid = SecureAtomicChannel.encrypt("bids", founding, bytes("ten"));
            estate.start(FOUNDERS).forEach(MembershipTest::serve);
            client.invoke(bytes("add 40"));
            byte[] signature = signer.sign(bytes("deed"));
            estate.refresh(FOUNDERS);

            List<CompletableFuture<Tally>> replicas = join(estate, SUCCESSORS).stream()
                    .map(node -> node.thenApply(MembershipTest::serve))
                    .toList();
            estate.approve(estate.propose(SUCCESSORS), FOUNDERS);
            assertThat(number(client.invoke(bytes("add 2")))).isEqualTo(42);
            for (CompletableFuture<Tally> replica : replicas) {
                replica.get().awaitSum(42);
            }
            estate.stop(FOUNDERS);
            estate.stop(SUCCESSORS);
            List<Node> successors = estate.start(SUCCESSORS);
            successors.forEach(MembershipTest::serve);
            estate.refresh(SUCCESSORS);

            assertThat(number(client.invoke(bytes("add 1")))).isEqualTo(43);
            assertThat(signer.sign(bytes("deed"))).isEqualTo(signature);
            assertThat(SigningTest.verifies(founding, bytes("deed"), signature)).isTrue();
            List<SecureAtomicChannel> bids = successors.stream()
                    .map(node -> new SecureAtomicChannel(node, "bids"))
                    .toList();
            bids.get(0).sendCiphertext(bid);
            assertThat(bids.get(3).receive()).isEqualTo(bytes("ten"));
        }
    }

    @Test
    void aDeadServerIsReplacedAndAChannelThatNobodyHasOpenIsCarriedOver() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<String> alive = FOUNDERS.subList(0, 3);
            byte[] bid = SecureAtomicChannel.encrypt("bids", Group.read(estate.folder("public")), bytes("ten"));
            List<SecureAtomicChannel> before = estate.start(alive).stream()
                    .map(node -> new SecureAtomicChannel(node, "bids"))
                    .toList();
            before.get(0).sendCiphertext(bid);
            for (SecureAtomicChannel channel : before) {
                channel.receive();
            }
            estate.stop(alive);
            estate.start(alive);

            CompletableFuture<Node> oslo = estate.join("oslo");
            List<String> next = List.of("oslo", "party-0", "party-1", "party-2");
            estate.approve(estate.propose(next), alive);
            SecureAtomicChannel newcomers = new SecureAtomicChannel(oslo.get(), "bids");
            List<SecureAtomicChannel> after = alive.stream()
                    .map(name -> new SecureAtomicChannel(estate.node(name), "bids"))
                    .toList();
            after.get(0).sendCiphertext(bid);
            after.get(0).send(bytes("next"));

            assertThat(after.get(1).receive()).isEqualTo(bytes("ten"));
            assertThat(catchThrowableOfType(GapException.class, newcomers::receive)
                            .nextAvailable())
                    .isEqualTo(1);
            newcomers.seek(1);
            assertThat(newcomers.receiveDelivery())
                    .isEqualTo(after.get(1).receiveDelivery())
                    .extracting(Delivery::term, Delivery::position, Delivery::sender, Delivery::sequence)
                    .containsExactly(1L, 1L, 1, 2L);
        }
    }

    @Test
    void aSleeperFollowsAChangeAndOneThatWasRemovedErasesItsShares() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<String> awake = FOUNDERS.subList(0, 3);
            estate.start(awake);
            CompletableFuture<Node> oslo = estate.join("oslo");
            estate.approve(estate.propose(List.of("party-3", "oslo", "party-1", "party-2")), awake);
            oslo.get();
            estate.stop(List.of("party-0"));

            estate.start("party-3");
            estate.awaitEpoch("party-3", 1);
            estate.stop(List.of("party-1"));
            CompletableFuture<Node> lima = estate.join("lima");
            estate.approve(
                    estate.propose(List.of("party-3", "oslo", "lima", "party-2")),
                    List.of("party-3", "oslo", "party-2"));
            AtomicChannel removed = new AtomicChannel(estate.start("party-1"), "orders");
            removed.waitDone();

            assertThat(lima.get().group().term()).isEqualTo(2);
            assertThat(KeyFolders.readParty(estate.folder("party-1")).hasLeft()).isTrue();
        }
    }

    @Test
    void anOpenAgreementEndsAndAFinishedOneKeepsItsOutcome() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<Node> nodes = estate.start(FOUNDERS);
            List<BinaryAgreement> finished = nodes.stream()
                    .map(node -> new BinaryAgreement(node, "finished"))
                    .toList();
            finished.forEach(vote -> vote.propose(true));
            finished.get(1).decide();
            BinaryAgreement open = new BinaryAgreement(nodes.get(1), "open");
            open.propose(true);

            estate.approve(estate.propose(FOUNDERS.subList(1, 4)), FOUNDERS);

            assertThatThrownBy(open::decide).isInstanceOf(ClosedException.class).hasMessageContaining("membership");
            assertThatThrownBy(() -> new BinaryAgreement(nodes.get(1), "open"))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("membership");
            assertThat(new BinaryAgreement(nodes.get(1), "finished").decide()).isTrue();
        }
    }

    @Test
    void aNewcomerThatNeverComesUpHoldsUpNeitherChannelsNorRefreshes() throws Exception {
        try (Estate estate = new Estate(dir, spec -> spec)) {
            List<Node> nodes = estate.start(FOUNDERS);
            List<AtomicChannel> channels = nodes.stream()
                    .map(node -> new AtomicChannel(node, "orders"))
                    .toList();
            estate.create("oslo");
            Path file = estate.propose(List.of("party-0", "party-1", "party-2", "oslo"));
            List<CompletableFuture<Group>> changes = new ArrayList<>();
            for (Node node : nodes) {
                changes.add(node.approve(file));
            }

            estate.refresh(FOUNDERS);
            channels.get(3).sendAsync(bytes("still here")).get();
            assertThat(changes).noneMatch(CompletableFuture::isDone);

            assertThat(estate.start("oslo").group().term()).isEqualTo(2);
            assertThat(changes.get(0).get().partyName(3)).isEqualTo("oslo");
        }
    }

    private static List<CompletableFuture<Node>> join(Estate estate, List<String> names) throws IOException {
        List<CompletableFuture<Node>> nodes = new ArrayList<>();
        for (String name : names) {
            nodes.add(estate.join(name));
        }
        return nodes;
    }

    private static Tally serve(Node node) {
        Tally machine = new Tally();
        ReplicatedService.start(node, "tally", machine);
        SigningService.start(node);
        return machine;
    }
}
