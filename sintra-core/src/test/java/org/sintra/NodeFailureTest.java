package org.sintra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.agreement.BinaryAgreement;
import org.sintra.broadcast.ReliableBroadcast;
import org.sintra.internal.api.Result;
import org.sintra.internal.binary.PlainMachine;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.node.Handle;

class NodeFailureTest {
    private static final String PAYLOAD = "a payload that is easy to find";

    @TempDir
    Path dir;

    @Test
    void damageIsReportedWithFileAndOffsetAndSparesTheOtherInstances() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 1)) {
            var broadcast = new ReliableBroadcast(group.start(0).get(0), "news", 0);
            broadcast.send(PAYLOAD.getBytes(UTF_8));
            broadcast.receive();
            group.stop(0);
            Path segment = onlySegmentIn(group.folder(0));
            String content = Files.readString(segment, StandardCharsets.ISO_8859_1);
            Files.writeString(segment, content.replace("easy", "hard"), StandardCharsets.ISO_8859_1);

            Node node = group.start(0).get(0);

            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> new ReliableBroadcast(node, "news", 0))
                        .isInstanceOf(UncheckedIOException.class)
                        .hasMessageContaining(segment + " at offset ");
            }
            assertThat(new BinaryAgreement(node, "other").negotiate(true)).isTrue();
        }
    }

    @Test
    void aFailingDiskStopsTheNodeUntilItIsMended() throws Exception {
        try (DealtGroup group = new DealtGroup(dir, 4)) {
            List<Node> nodes = group.start(0, 1, 2, 3);
            awaitLink(group.node(1), true);
            var vote = new BinaryAgreement(group.node(0), "vote");
            Blocked caller = Blocked.in(vote::decide);
            Path journal = group.folder(0).resolve("journal");
            Path away = Files.move(journal, dir.resolve("away"));

            vote.propose(true);

            assertHasStopped(nodes, caller, "its journal has failed: cannot write the journal at " + journal);
            group.stop(0);
            Files.move(away, journal);
            group.start(0);
            var votes = Stream.of(0, 1, 2)
                    .map(party -> new BinaryAgreement(group.node(party), "vote"))
                    .toList();
            votes.forEach(each -> each.propose(false));
            assertThat(votes.get(0).decide()).isFalse();
        }
    }

    @Test
    void anExceptionOnTheProtocolThreadStopsTheNode() {
        try (LocalGroup group = LocalGroup.start(4)) {
            Blocked caller = Blocked.in(new BinaryAgreement(group.node(0), "bystander")::decide);
            Handle handle = group.node(0).runtime.reserve(new InstanceId("buggy"), ClosedException::new);

            handle.start(PlainMachine.blueprint(handle.id(), bit -> {})).submit(machine -> {
                throw new ArithmeticException("a bug");
            });

            assertHasStopped(group.nodes(), caller, "unexpected error: java.lang.ArithmeticException: a bug");
        }
    }

    @Test
    void anExceptionBetweenAnInstancesEndAndItsOutcomeWakesItsCallers() {
        try (LocalGroup group = LocalGroup.start(1)) {
            Handle handle = group.node(0).runtime.reserve(new InstanceId("buggy"), ClosedException::new);
            Blocked caller = Blocked.in(new Result<Boolean>(handle)::await);

            handle.start(PlainMachine.blueprint(handle.id(), bit -> {
                        throw new ArithmeticException("a bug");
                    }))
                    .submit(machine -> machine.propose(true));

            assertThat(caller.failure()).isInstanceOf(ClosedException.class).hasMessageEndingWith("a bug");
        }
    }

    private static void assertHasStopped(List<Node> nodes, Blocked caller, String reason) {
        assertThat(caller.failure()).isInstanceOf(ClosedException.class).hasMessageContaining(reason);
        assertThatThrownBy(() -> new BinaryAgreement(nodes.get(0), "next"))
                .isInstanceOf(ClosedException.class)
                .hasMessageContaining(reason);
        assertThat(nodes.get(0).status().hasQuorum()).isFalse();
        awaitLink(nodes.get(1), false);
    }

    /** Waits until the node's link to party 0 is up, or down. */
    private static void awaitLink(Node node, boolean isUp) {
        while (node.status().peers().get(0).isLinked() != isUp) {
            assertThat(Thread.currentThread().isInterrupted())
                    .as("the test's time is up")
                    .isFalse();
            LockSupport.parkNanos(1_000_000);
        }
    }

    private static Path onlySegmentIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return Iterables.getOnlyElement(
                    files.filter(file -> file.toString().endsWith(".log")).toList());
        }
    }
}
