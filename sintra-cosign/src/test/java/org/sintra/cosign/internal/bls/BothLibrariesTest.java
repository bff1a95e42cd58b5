package org.sintra.cosign.internal.bls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bouncycastle.crypto.bls.Fp2Element;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;

/** A group in which some run blst and some Bouncy Castle must not be split by any input. */
class BothLibrariesTest {
    private static final List<Bls> BOTH = List.of(new NativeBls(), new JavaBls());
    private static final BlsSecret SECRET = BlsSecret.derive(new byte[32]);
    private static final Bytes MESSAGE = Bytes.utf8("a statement");

    private interface Reading {
        Object of(Bls bls) throws MalformedException;
    }

    @Test
    void theyMakeTheSameKeysSignaturesAndProofs() {
        agreed(bls -> bls.publicKey(SECRET).encode());
        agreed(bls -> bls.sign(SECRET, MESSAGE).encode());
        agreed(bls -> bls.provePossession(SECRET).encode());
        agreed(bls -> bls.negate(bls.publicKey(SECRET)).encode());
        assertThat(agreed(bls -> bls.isProofOfPossession(bls.publicKey(SECRET), bls.provePossession(SECRET))))
                .isEqualTo(true);
    }

    @Test
    void aSignatureOnAKeyIsNoProofOfIt() {
        assertThat(agreed(bls -> bls.isProofOfPossession(
                        bls.publicKey(SECRET),
                        bls.sign(SECRET, bls.publicKey(SECRET).encode()))))
                .isEqualTo(false);
    }

    @Test
    void keysThatCancelOutVerifyNothing() {
        assertThat(agreed(bls -> bls.verify(
                        bls.sumKeys(List.of(bls.publicKey(SECRET), bls.negate(bls.publicKey(SECRET)))),
                        MESSAGE,
                        bls.sumSignatures(List.of()))))
                .isEqualTo(false);
    }

    @Test
    void theyReadAndRefuseTheSameBytesForTheSameReason() {
        Bls first = BOTH.get(0);
        Set<Object> ofKeys = new HashSet<>();
        Set<Object> ofSignatures = new HashSet<>();
        variants(first.publicKey(SECRET).encode())
                .forEach(bytes -> ofKeys.add(agreed(bls -> bls.readKey(bytes).encode())));
        variants(first.sign(SECRET, MESSAGE).encode())
                .forEach(bytes ->
                        ofSignatures.add(agreed(bls -> bls.readSignature(bytes).encode())));

        assertThat(List.of(ofKeys, ofSignatures))
                .allSatisfy(seen -> assertThat(seen)
                        .contains("is no point of the curve", "is outside the subgroup", "is the point at infinity")
                        .anyMatch(Bytes.class::isInstance));
    }

    /** Here blst refuses earlier than Bouncy Castle, and so the reasons may differ. */
    @ParameterizedTest
    @ValueSource(ints = {0x00, 0x20, 0x40, 0x60, 0x80, 0xa0, 0xe0})
    void bothRefuseACoordinateOfZero(int flags) {
        for (Bls bls : BOTH) {
            assertThatThrownBy(() -> bls.readG1(Bytes.wrap(Arrays.copyOf(new byte[] {(byte) flags}, Bls.KEY_BYTES))))
                    .isInstanceOf(MalformedException.class);
            assertThatThrownBy(() ->
                            bls.readG2(Bytes.wrap(Arrays.copyOf(new byte[] {(byte) flags}, Bls.SIGNATURE_BYTES))))
                    .isInstanceOf(MalformedException.class);
        }
    }

    /** Flipped bits, small coordinates and those around the field's size under every set of flags, and wrong lengths. */
    private static List<Bytes> variants(Bytes sound) {
        List<Bytes> variants =
                new ArrayList<>(List.of(Bytes.EMPTY, Bytes.wrap(Arrays.copyOf(sound.unwrap(), 2 * sound.size()))));
        for (int bit = 0; bit < 8 * sound.size(); bit += bit < 8 ? 1 : 7) {
            byte[] flipped = sound.toArray();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            variants.add(Bytes.wrap(flipped));
        }
        variants.add(Bytes.wrap(Arrays.copyOf(new byte[] {(byte) 0xc0}, sound.size())));
        for (int flags = 0; flags < 8; flags++) {
            for (int x = 1; x < 6; x++) {
                for (BigInteger base : List.of(BigInteger.ZERO, Fp2Element.P.subtract(BigInteger.TWO))) {
                    byte[] bytes = BigIntegers.asUnsignedByteArray(sound.size(), base.add(BigInteger.valueOf(x)));
                    bytes[0] |= (byte) (flags << 5);
                    variants.add(Bytes.wrap(bytes));
                }
            }
        }
        return variants;
    }

    @CanIgnoreReturnValue
    private static Object agreed(Reading reading) {
        List<Object> outcomes = BOTH.stream()
                .map(bls -> {
                    try {
                        return reading.of(bls);
                    } catch (MalformedException e) {
                        return e.getMessage();
                    }
                })
                .toList();
        assertThat(outcomes.get(1)).isEqualTo(outcomes.get(0));
        return outcomes.get(0);
    }
}
