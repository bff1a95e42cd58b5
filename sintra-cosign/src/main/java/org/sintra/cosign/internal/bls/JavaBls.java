package org.sintra.cosign.internal.bls;

import java.util.List;
import org.bouncycastle.crypto.bls.BLS12_381BasicScheme;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.bouncycastle.crypto.bls.BLS12_381ProofOfPossession;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;
import org.bouncycastle.crypto.bls.BLS12_381SubgroupCheck;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.sintra.internal.wire.Bytes;

/** On Bouncy Castle. */
final class JavaBls extends Bls {
    private final ECCurve curve = BLS12_381G1.createCurve();

    private record Key(ECPoint point) implements G1 {
        @Override
        public Bytes encode() {
            return Bytes.wrap(BLS12_381Serialization.compressG1(point));
        }

        @Override
        public boolean isInfinity() {
            return point.isInfinity();
        }

        @Override
        public boolean isInSubgroup() {
            return BLS12_381SubgroupCheck.isInG1Subgroup(point);
        }
    }

    private record Signed(BLS12_381G2Point point) implements G2 {
        @Override
        public Bytes encode() {
            return Bytes.wrap(BLS12_381Serialization.compressG2(point));
        }

        @Override
        public boolean isInfinity() {
            return point.isInfinity();
        }

        @Override
        public boolean isInSubgroup() {
            return BLS12_381SubgroupCheck.isInG2Subgroup(point);
        }
    }

    @Override
    public G1 publicKey(BlsSecret secret) {
        return new Key(BLS12_381BasicScheme.skToPk(secret.scalar()));
    }

    @Override
    public G2 sign(BlsSecret secret, Bytes message) {
        return new Signed(BLS12_381ProofOfPossession.sign(secret.scalar(), message.unwrap()));
    }

    @Override
    public G2 provePossession(BlsSecret secret) {
        return new Signed(BLS12_381ProofOfPossession.popProve(secret.scalar()));
    }

    @Override
    public boolean isProofOfPossession(G1 key, G2 proof) {
        return BLS12_381ProofOfPossession.popVerify(((Key) key).point, ((Signed) proof).point);
    }

    @Override
    public G1 sumKeys(List<G1> keys) {
        return new Key(keys.stream()
                .map(key -> ((Key) key).point)
                .reduce(curve.getInfinity(), ECPoint::add)
                .normalize());
    }

    @Override
    public G1 negate(G1 key) {
        return new Key(((Key) key).point.negate());
    }

    @Override
    public G2 sumSignatures(List<G2> signatures) {
        return new Signed(signatures.stream()
                .map(signature -> ((Signed) signature).point)
                .reduce(BLS12_381G2Point.INFINITY, BLS12_381G2Point::add));
    }

    @Override
    protected G1 decompressG1(byte[] encoded) {
        return new Key(BLS12_381Serialization.decompressG1(encoded, curve));
    }

    @Override
    protected G2 decompressG2(byte[] encoded) {
        return new Signed(BLS12_381Serialization.decompressG2(encoded));
    }

    @Override
    protected boolean pairingsMatch(List<G1> keys, List<Bytes> messages, G2 signature) {
        return BLS12_381ProofOfPossession.aggregateVerify(
                keys.stream().map(key -> ((Key) key).point).toArray(ECPoint[]::new),
                messages.stream().map(Bytes::unwrap).toArray(byte[][]::new),
                ((Signed) signature).point);
    }
}
