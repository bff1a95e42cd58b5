package org.sintra.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.ClosedException;
import org.sintra.Fault;
import org.sintra.LocalGroup;
import org.sintra.Protocol;

class AgreementTest {
    private static final byte[] GOOD = {1};
    private static final byte[] BAD = {0};
    private static final byte[] TOO_LARGE = new byte[Protocol.MAX_PAYLOAD_BYTES + 1];

    private final LocalGroup group = LocalGroup.start(4);

    @AfterEach
    void stop() {
        group.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Protocol.MAX_PAYLOAD_BYTES})
    void theSmallestAndTheLargestValueAndProofAreDecided(int size) throws Exception {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        var arrays = arrayAgreements();
        var bits = validatedAgreements();

        arrays.forEach(party -> party.propose(bytes, value -> true));
        bits.forEach(party -> party.propose(true, bytes, (bit, proof) -> true));

        for (int i = 0; i < 4; i++) {
            assertThat(arrays.get(i).decide()).isEqualTo(bytes);
            assertThat(bits.get(i).decide()).isTrue();
            assertThat(bits.get(i).getProof()).isEqualTo(bytes);
        }
    }

    @Test
    void aRefusedValueDoesNotUseUpTheOneProposal() throws Exception {
        var parties = arrayAgreements();
        ArrayAgreement first = parties.get(0);
        assertThatThrownBy(() -> first.propose(TOO_LARGE, value -> true))
                .hasMessage("the value has 1048577 bytes, and the limit is 1048576");
        assertThatThrownBy(() -> first.propose(BAD, value -> false))
                .hasMessage("the validator rejects this party's own value");
        parties.subList(1, 4).forEach(party -> party.propose(GOOD, value -> true));

        assertThat(first.negotiate(GOOD, value -> true)).isEqualTo(GOOD);
        assertThatThrownBy(() -> first.propose(GOOD, value -> true))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageStartingWith("this party has proposed");
    }

    @Test
    @SuppressWarnings("NullAway")
    void aNullTimeOutDoesNotUseUpTheOneProposal() {
        BinaryAgreement bit = new BinaryAgreement(group.node(0), "plain");
        ValidatedAgreement proven = validatedAgreements().get(0);
        ArrayAgreement array = new ArrayAgreement(group.node(0), "some array");

        assertThatNullPointerException().isThrownBy(() -> bit.negotiate(true, null));
        assertThatNullPointerException().isThrownBy(() -> proven.negotiate(true, GOOD, (value, proof) -> true, null));
        assertThatNullPointerException().isThrownBy(() -> array.negotiate(GOOD, value -> true, null));

        bit.propose(true);
        proven.propose(true, GOOD, (value, proof) -> true);
        array.propose(GOOD, value -> true);
    }

    @Test
    void aRefusedProofDoesNotUseUpTheOneProposal() throws Exception {
        var parties = validatedAgreements();
        ValidatedAgreement first = parties.get(0);
        assertThatThrownBy(() -> first.propose(true, TOO_LARGE, (bit, proof) -> true))
                .hasMessage("the proof has 1048577 bytes, and the limit is 1048576");
        assertThatThrownBy(() -> first.propose(true, BAD, (bit, proof) -> false))
                .hasMessage("the validator rejects this party's own proof for true");
        assertThatThrownBy(first::getProof).isInstanceOf(IllegalStateException.class);
        parties.subList(1, 4).forEach(party -> party.propose(false, GOOD, (bit, proof) -> true));

        assertThat(first.negotiate(false, GOOD, (bit, proof) -> true, Duration.ofMinutes(1)))
                .isFalse();
    }

    @Test
    void neitherValidatorsNorCallersCanChangeADecision() throws Exception {
        var parties = arrayAgreements();
        parties.forEach(party -> party.propose(GOOD, value -> ++value[0] == 2));

        parties.get(0).decide()[0] = 9;
        parties.get(0).decideAsync().get()[0] = 9;

        assertThat(parties.get(0).decide()).isEqualTo(GOOD);
    }

    @Test
    void validatorsRunOnTheCallerAndOnWorkersOnly() throws Exception {
        Set<String> threads = ConcurrentHashMap.newKeySet();
        BooleanSupplier noteThread = () -> {
            threads.add(Thread.currentThread().getName().replaceAll("sintra-\\d-", ""));
            return true;
        };
        var arrays = arrayAgreements();
        var bits = validatedAgreements();
        for (int i = 0; i < 4; i++) {
            arrays.get(i).propose(new byte[] {(byte) i}, value -> noteThread.getAsBoolean());
            bits.get(i).propose(i % 2 == 0, GOOD, (bit, proof) -> noteThread.getAsBoolean());
        }
        for (int i = 0; i < 4; i++) {
            arrays.get(i).decide();
            bits.get(i).decide();
        }

        assertThat(threads).containsExactlyInAnyOrder(Thread.currentThread().getName(), "worker");
    }

    static Stream<Throwable> whatValidatorsThrow() {
        return Stream.of(
                new NumberFormatException(),
                new StackOverflowError(),
                new OutOfMemoryError("a length field said 2 GB"),
                new IOException("from a language without checked exceptions"));
    }

    @ParameterizedTest
    @MethodSource("whatValidatorsThrow")
    void aValueThatMakesTheValidatorThrowIsItsSendersFault(Throwable thrown) throws Exception {
        CompletableFuture<Fault> fault = new CompletableFuture<>();
        group.node(1).onFault(fault::complete);
        var parties = arrayAgreements();
        ArrayValidator validator = value -> Arrays.equals(value, GOOD) || raise(thrown);

        parties.get(0).propose(BAD, value -> true);
        parties.get(1).propose(GOOD, validator);
        assertThat(fault.get(20, TimeUnit.SECONDS).party()).isZero();
        parties.subList(2, 4).forEach(party -> party.propose(GOOD, validator));

        for (ArrayAgreement party : parties.subList(1, 4)) {
            assertThat(party.decide()).isEqualTo(GOOD);
        }
    }

    @Test
    void aValidatorMayCloseItsOwnNode() {
        var parties = arrayAgreements();
        parties.get(0).propose(GOOD, value -> {
            if (Arrays.equals(value, BAD)) {
                group.node(0).close();
            }
            return true;
        });
        parties.get(1).propose(BAD, value -> true);

        assertThatThrownBy(parties.get(0)::decide).isInstanceOf(ClosedException.class);
    }

    @SuppressWarnings("unchecked") // The erased cast is what lets a checked exception out.
    private static <T extends Throwable> boolean raise(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private List<ArrayAgreement> arrayAgreements() {
        return group.nodes().stream()
                .map(node -> new ArrayAgreement(node, "array"))
                .toList();
    }

    private List<ValidatedAgreement> validatedAgreements() {
        return group.nodes().stream()
                .map(node -> new ValidatedAgreement(node, "bit"))
                .toList();
    }
}
