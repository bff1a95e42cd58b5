package org.sintra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.agreement.ArrayAgreement;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.broadcast.ConsistentBroadcast;
import org.sintra.broadcast.ReliableBroadcast;
import org.sintra.broadcast.VerifiableConsistentBroadcast;
import org.sintra.internal.api.Insides;
import org.sintra.internal.node.Handle;

class RestartTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final byte[] HELLO = "hello".getBytes(UTF_8);

    /** How many finished instances a node answers for from memory. */
    private static final int ANSWERS_IN_MEMORY = 256;

    @TempDir
    Path dir;

    @Test
    void theFirstInputStandsAfterARestartMidway() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4)) {
            Part.ofEveryKind(group.start(0, 1), true);
            group.stop(0, 1);
            Part.ofEveryKind(group.start(2), true);
            group.stop(2);

            assertAllTrue(Part.ofEveryKind(group.start(0, 1, 2), false));
        }
    }

    @Test
    void anOutcomeComesBackWithoutPeersOrInput() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4)) {
            assertAllTrue(Part.ofEveryKind(group.start(0, 1, 2, 3), true));
            assertAllTrue(Part.ofEveryKind(List.of(group.node(1))));
            group.halt(0, 1, 2, 3);

            List<Node> alone = group.start(0);

            assertAllTrue(Part.ofEveryKind(alone));
            assertAllTrue(Part.ofEveryKind(alone, false));
            var verifiable = new VerifiableConsistentBroadcast(group.node(0), "verifiable", 0);
            verifiable.receive();
            assertThat(VerifiableConsistentBroadcast.isValidClosing(
                            group.node(0).group(), "verifiable.0", verifiable.getClosing()))
                    .isTrue();
        }
    }

    @Test
    void restartedPeersAnswerALatecomerWithoutOpeningTheInstance() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4)) {
            assertAllTrue(Part.ofEveryKind(group.start(0, 1, 2), true));
            group.halt(0, 1, 2);
            group.start(0, 1, 2);

            assertAllTrue(Part.ofEveryKind(group.start(3), false));

            assertThat(group.node(3).status().peers()).allMatch(peer -> peer.faults() == 0);
        }
    }

    @Test
    void aLatecomerIsAnsweredAfterMoreInstancesThanStayInMemory() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4)) {
            List<Node> early = group.start(0, 1, 2);
            assertAllTrue(Part.ofEveryKind(early, true));
            List<CompletableFuture<byte[]>> later = new ArrayList<>();
            for (int i = 0; i <= ANSWERS_IN_MEMORY; i++) {
                for (Node node : early) {
                    var broadcast = new ReliableBroadcast(node, "later " + i, 0);
                    later.add(broadcast.receiveAsync());
                    if (node.index() == 0) {
                        broadcast.send(HELLO);
                    }
                }
            }
            later.forEach(CompletableFuture::join);

            assertAllTrue(Part.ofEveryKind(group.start(3), false));
        }
    }

    @Test
    void anAbortedIdStaysAbortedAndAUsedOneKeepsItsKind() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1)) {
            Part.ofEveryKind(group.start(0)).forEach(part -> part.protocol().abort());
            new BinaryAgreement(group.node(0), "used").negotiate(true);
            group.stop(0);

            Node node = group.start(0).get(0);

            assertThat(Part.KINDS)
                    .allSatisfy(kind -> assertThatThrownBy(() -> kind.apply(node))
                            .isExactlyInstanceOf(IllegalStateException.class)
                            .hasMessageEndingWith("was aborted"));
            assertThatThrownBy(() -> new ArrayAgreement(node, "used")).hasMessageEndingWith("as binary agreement");
            assertThat(new BinaryAgreement(node, "used").decide()).isTrue();
        }
    }

    @Test
    void aFolderCanBeOpenedAtOnceAfterACloseInTheMidstOfWriting() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1)) {
            for (int life = 0; life < 20; life++) {
                new ReliableBroadcast(group.start(0).get(0), "life " + life, 0).send(HELLO);
                group.stop(0);
            }

            Node node = group.start(0).get(0);
            for (int life = 0; life < 20; life++) {
                assertThat(new ReliableBroadcast(node, "life " + life, 0).receive(PATIENCE))
                        .isEqualTo(HELLO);
            }
        }
    }

    @Test
    void aConsistentBroadcastOutlivesASenderThatClosesAtOnce() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4)) {
            List<Node> heirs = group.start(1, 2, 3);
            for (int life = 0; life < 3; life++) {
                String pid = "will " + life;
                var parts = heirs.stream()
                        .map(node -> new ConsistentBroadcast(node, pid, 0))
                        .toList();

                new ConsistentBroadcast(group.start(0).get(0), pid, 0).send(HELLO);
                group.stop(0);

                for (ConsistentBroadcast part : parts) {
                    assertThat(part.receive(PATIENCE)).isEqualTo(HELLO);
                }
            }
        }
    }

    /** On a journal in memory, since a real disk would have to sync ten thousand new logs. */
    @Test
    void finishedInstancesAreFreed() throws Exception {
        try (LocalGroup group = LocalGroup.start(1)) {
            Node node = group.node(0);
            List<WeakReference<Object>> instances = new ArrayList<>();
            List<WeakReference<Object>> ids = new ArrayList<>();
            for (int lot = 0; lot < 100; lot++) {
                List<CompletableFuture<byte[]>> outcomes = new ArrayList<>();
                for (int i = 0; i < 100; i++) {
                    String id = lot + ":" + i;
                    var broadcast = new ReliableBroadcast(node, id, 0);
                    broadcast.send(HELLO);
                    outcomes.add(broadcast.receiveAsync());
                    instances.add(new WeakReference<>(Insides.of(broadcast, Handle.class)));
                    ids.add(new WeakReference<>(id));
                }
                outcomes.forEach(CompletableFuture::join);
            }
            // The threads may still hold what they worked on last.
            new BinaryAgreement(node, "last").negotiate(true);

            System.gc();

            assertThat(instances).allMatch(instance -> instance.refersTo(null));
            assertThat(ids).filteredOn(id -> !id.refersTo(null)).hasSizeLessThanOrEqualTo(ANSWERS_IN_MEMORY);
        }
    }

    private static void assertAllTrue(List<Part> parts) {
        for (Part part : parts) {
            assertThat(part.outcome())
                    .as("%s", part.protocol())
                    .succeedsWithin(PATIENCE)
                    .isEqualTo(true);
        }
    }
}
