package org.sintra.crypto.internal;

import static com.google.common.primitives.Bytes.concat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.crypto.internal.P256.GENERATOR;
import static org.sintra.crypto.internal.P256.ORDER;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;

class EqualLogarithmsTest {
    private static final byte[] CONTEXT = {1};

    private final SecureRandom random = Fixtures.seeded(1);
    private final BigInteger secret = P256.randomScalar(random);
    private final ECPoint key = GENERATOR.multiply(secret);
    private final List<ECPoint> bases = List.of(anyPoint(), anyPoint(), anyPoint());
    private final List<ECPoint> images =
            bases.stream().map(base -> base.multiply(secret)).toList();
    private final EqualLogarithms statement = new EqualLogarithms(CONTEXT, key, bases, images);

    @Test
    void aProofHoldsForItsOwnStatementAlone() {
        byte[] proof = statement.prove(secret);

        assertThat(statement.verify(proof)).isTrue();
        assertThat(otherTrueStatements()).noneMatch(other -> other.verify(proof));
        assertThat(new EqualLogarithms(CONTEXT, anyPoint(), bases, images).verify(proof))
                .isFalse();
    }

    @Test
    void errorsInABatchDoNotCancelOut() {
        ECPoint error = anyPoint();
        List<ECPoint> wrong = List.of(images.get(0).add(error), images.get(1).subtract(error), images.get(2));
        EqualLogarithms lie = new EqualLogarithms(CONTEXT, key, bases, wrong);

        assertThat(lie.verify(lie.prove(secret))).isFalse();
    }

    @Test
    void noNonceServesTwoStatements() {
        List<EqualLogarithms> statements = new ArrayList<>(otherTrueStatements());
        statements.add(statement);
        statements.add(new EqualLogarithms(CONTEXT, key, bases, Lists.reverse(images)));
        statements.add(new EqualLogarithms(CONTEXT, key, Lists.reverse(bases), images));
        statements.add(new EqualLogarithms(CONTEXT, anyPoint(), bases, images));

        assertThat(statements.stream().map(each -> nonceOf(each, secret))).doesNotHaveDuplicates();
    }

    @Test
    void theNonceRestsOnTheSecret() {
        assertThat(nonceOf(statement, secret))
                .isEqualTo(nonceOf(statement, secret))
                .isNotEqualTo(nonceOf(statement, secret.add(BigInteger.ONE)));
    }

    @Test
    void aProofThatLeadsToInfinityIsRefused() {
        byte[] cancelling = concat(P256.encodeScalar(BigInteger.ONE), P256.encodeScalar(ORDER.subtract(secret)));

        assertThat(statement.verify(cancelling)).isFalse();
        assertThat(statement.verify(new byte[EqualLogarithms.PROOF_BYTES])).isFalse();
    }

    @Test
    void aSpoiledProofIsRefused() {
        assertThat(Fixtures.spoiled(statement.prove(secret))).noneMatch(statement::verify);
    }

    private List<EqualLogarithms> otherTrueStatements() {
        return List.of(
                new EqualLogarithms(new byte[] {2}, key, bases, images),
                new EqualLogarithms(CONTEXT, key, Lists.reverse(bases), Lists.reverse(images)),
                new EqualLogarithms(CONTEXT, key, bases.subList(0, 2), images.subList(0, 2)));
    }

    private static BigInteger nonceOf(EqualLogarithms statement, BigInteger secret) {
        byte[] proof = statement.prove(secret);
        BigInteger challenge = P256.decodeScalar(proof, 0).orElseThrow();
        BigInteger response = P256.decodeScalar(proof, P256.SCALAR_BYTES).orElseThrow();
        return response.add(challenge.multiply(secret)).mod(ORDER);
    }

    private ECPoint anyPoint() {
        return GENERATOR.multiply(P256.randomScalar(random));
    }
}
