package org.sintra.testkit.internal.cosign;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.internal.wire.Bytes;

/**
 * Stands in for BLS with numbers modulo a prime, where a public key is its secret. Sums and checks come out as they do on the curve, a thousand times faster, and
 * each operation is charged about what it costs on blst.
 */
final class ModelBls extends Bls {
    private static final long PRIME = Integer.MAX_VALUE;
    private static final long SIGNING_MICROS = 400;
    private static final long PAIRING_MICROS = 1300;
    private static final long READING_MICROS = 120;
    private static final long ADDING_MICROS = 2;

    private record Residue(long value, int size) implements G1, G2 {
        @Override
        public Bytes encode() {
            return Bytes.wrap(
                    ByteBuffer.allocate(size).put(Byte.MIN_VALUE).putLong(value).array());
        }

        @Override
        public boolean isInfinity() {
            return value == 0;
        }

        @Override
        public boolean isInSubgroup() {
            return value > 0 && value < PRIME;
        }
    }

    private final LongConsumer meter;

    ModelBls(LongConsumer meter) {
        this.meter = meter;
    }

    @Override
    public G1 publicKey(BlsSecret secret) {
        return new Residue(numberOf(Bytes.wrap(secret.encode())), KEY_BYTES);
    }

    @Override
    public G2 sign(BlsSecret secret, Bytes message) {
        meter.accept(SIGNING_MICROS);
        return new Residue(valueOf(publicKey(secret)) * numberOf(message) % PRIME, SIGNATURE_BYTES);
    }

    @Override
    public G2 provePossession(BlsSecret secret) {
        return sign(secret, publicKey(secret).encode());
    }

    @Override
    public boolean isProofOfPossession(G1 key, G2 proof) {
        return verify(key, key.encode(), proof);
    }

    @Override
    public G1 sumKeys(List<G1> keys) {
        return sum(keys, KEY_BYTES);
    }

    @Override
    public G1 negate(G1 key) {
        return new Residue((PRIME - valueOf(key)) % PRIME, KEY_BYTES);
    }

    @Override
    public G2 sumSignatures(List<G2> signatures) {
        return sum(signatures, SIGNATURE_BYTES);
    }

    @Override
    protected G1 decompressG1(byte[] encoded) {
        return read(encoded);
    }

    @Override
    protected G2 decompressG2(byte[] encoded) {
        return read(encoded);
    }

    @Override
    protected boolean pairingsMatch(List<G1> keys, List<Bytes> messages, G2 signature) {
        meter.accept(PAIRING_MICROS * keys.size());
        return IntStream.range(0, keys.size())
                                .mapToLong(i -> valueOf(keys.get(i)) * numberOf(messages.get(i)) % PRIME)
                                .sum()
                        % PRIME
                == valueOf(signature);
    }

    private Residue read(byte[] encoded) {
        meter.accept(READING_MICROS);
        return new Residue(ByteBuffer.wrap(encoded).getLong(1), encoded.length);
    }

    private Residue sum(List<? extends Point> points, int size) {
        meter.accept(ADDING_MICROS * points.size());
        return new Residue(points.stream().mapToLong(ModelBls::valueOf).sum() % PRIME, size);
    }

    private static long valueOf(Point point) {
        return ((Residue) point).value;
    }

    private static long numberOf(Bytes bytes) {
        return 1 + Math.floorMod(Hashing.murmur3_128().hashBytes(bytes.unwrap()).asLong(), PRIME - 1);
    }
}
