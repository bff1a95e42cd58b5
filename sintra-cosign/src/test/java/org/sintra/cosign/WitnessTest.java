package org.sintra.cosign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.ClosedException;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.cosign.internal.tree.Call;
import org.sintra.cosign.internal.tree.TreeMessage;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Parts;

/** Real witnesses on loopback TCP. */
class WitnessTest {
    private static final Duration LONG = Duration.ofMinutes(2);
    private static final byte[] STATEMENT = "a statement".getBytes(UTF_8);
    private static final StatementCheck ACCEPTS = (collector, statement) -> true;

    @Test
    void aHundredSignAMegabyteWithTwentyDown() throws Exception {
        byte[] statement = new byte[1_000_000];
        new Random(1).nextBytes(statement);
        try (LocalWitnesses local = LocalWitnesses.start(
                100, index -> (collector, asked) -> collector.equals("witness-1") && Arrays.equals(asked, statement))) {
            IntStream.range(0, 20).forEach(down -> local.witness(5 * down).close());
            CollectiveSignature signature = local.witness(1).collect(statement, LONG);

            local.roster().verify(statement, signature);
            assertThat(signature.signers()).hasSizeGreaterThanOrEqualTo(67).noneMatch(signer -> signer % 5 == 0);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Witness.MAX_STATEMENT_BYTES})
    void theShortestAndTheLongestStatementAreSigned(int size) throws Exception {
        try (LocalWitnesses local = LocalWitnesses.start(4, index -> ACCEPTS)) {
            assertThat(local.witness(0).collect(new byte[size], 4, LONG).signers())
                    .hasSize(4);
            assertThatThrownBy(() -> local.witness(0).collect(new byte[Witness.MAX_STATEMENT_BYTES + 1], LONG))
                    .hasMessageContaining("at most 16777216 bytes");
        }
    }

    @Test
    void aRefusalComesAsSoonAsTheThresholdIsOutOfReachAndACheckThatThrowsRefuses() {
        CountDownLatch never = new CountDownLatch(1);
        try (LocalWitnesses local = LocalWitnesses.start(7, index -> (collector, statement) -> switch (index) {
            case 2, 4 -> false;
            case 6 -> throw new IOException("the disk is full");
            default -> never.await(1, TimeUnit.HOURS);
        })) {
            assertThatThrownBy(() -> local.witness(0).collect(STATEMENT, LONG))
                    .isInstanceOfSatisfying(
                            RefusedException.class,
                            refusal -> assertThat(refusal.refusers())
                                    .containsExactly("witness-2", "witness-4", "witness-6"));
        }
    }

    @Test
    void aTimeOutNamesThoseThatAreMissing() {
        try (LocalWitnesses local = LocalWitnesses.start(2, index -> ACCEPTS)) {
            local.witness(1).close();
            assertThatThrownBy(() -> local.witness(0).collect(STATEMENT, Duration.ofMillis(50)))
                    .isInstanceOf(TimeoutException.class)
                    .hasMessageContaining("witness-1");
            assertThatThrownBy(() -> local.witness(1).collect(STATEMENT)).isInstanceOf(ClosedException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 2})
    void anIndexOutsideTheRosterIsABadArgument(int index) {
        try (LocalWitnesses local = LocalWitnesses.start(2, any -> ACCEPTS)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> local.witness(index))
                    .withMessage("the roster's witnesses are 0 to 1; there is no witness " + index);
            assertThatIllegalArgumentException().isThrownBy(() -> local.roster().witnessName(index));
            assertThatIllegalArgumentException().isThrownBy(() -> local.roster().publicKey(index));
        }
    }

    @Test
    void whatWaitsForTheStopMayCloseTheWitness() throws Exception {
        Witness witness = LocalWitnesses.start(1, index -> ACCEPTS).witness(0);
        CompletableFuture<Void> tidied = witness.whenStopped().thenRun(witness::close);

        CompletableFuture.allOf(CompletableFuture.runAsync(witness::close), tidied)
                .get(20, TimeUnit.SECONDS);
    }

    @Test
    void everyWitnessCanCollectAtOnce() throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        try (LocalWitnesses local = LocalWitnesses.start(10, index -> ACCEPTS)) {
            List<Future<CollectiveSignature>> all = IntStream.range(0, 10)
                    .mapToObj(index -> pool.submit(() -> local.witness(index).collect(new byte[index], 10, LONG)))
                    .toList();
            for (int index = 0; index < all.size(); index++) {
                local.roster().verify(new byte[index], all.get(index).get(), 10);
            }
        } finally {
            pool.shutdownNow();
        }
    }

    @Test
    void onlyTheRostersOwnCallsAndStatementsReachTheCheck() throws Exception {
        List<String> checked = new CopyOnWriteArrayList<>();
        try (LocalWitnesses local =
                LocalWitnesses.start(1, index -> (collector, statement) -> checked.add(new String(statement, UTF_8)))) {
            Members members = local.roster().members;
            Cosigner stranger = new Cosigner(members, 0, BlsSecret.derive(new byte[32]));
            Call forged = Call.sign(stranger, Bytes.utf8("forged"), Bytes.wrap(new byte[Call.NONCE_BYTES]));
            TreeMessage task = new TreeMessage.Task(Mask.EMPTY, Optional.of(Bytes.utf8("forged")));

            for (byte[] bad : List.of(
                    frames(new TreeMessage.Offer(forged), task),
                    frames(task),
                    "GET / HTTP/1.1\r\n".getBytes(UTF_8),
                    new byte[] {0, 0, 0, 1, 1, 0, 0, 0})) {
                try (Socket socket = new Socket(
                        InetAddress.getLoopbackAddress(),
                        members.list().get(0).address().getPort())) {
                    socket.getOutputStream().write(bad);
                    assertThat(socket.getInputStream().read()).isEqualTo(-1);
                }
            }
            local.witness(0).collect(STATEMENT, LONG);
            assertThat(checked).containsExactly("a statement");
        }
    }

    private static byte[] frames(TreeMessage... messages) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        for (TreeMessage message : messages) {
            Parts parts = message.encode(1);
            out.writeInt(parts.head().size());
            out.writeInt(parts.body().size());
            out.write(parts.head().unwrap());
            out.write(parts.body().unwrap());
        }
        return out.toByteArray();
    }
}
