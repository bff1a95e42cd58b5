package org.sintra.cosign.internal.bls;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import org.sintra.internal.wire.Bytes;
import supranational.blst.BLST_ERROR;
import supranational.blst.P1;
import supranational.blst.P1_Affine;
import supranational.blst.P2;
import supranational.blst.P2_Affine;
import supranational.blst.Pairing;
import supranational.blst.SecretKey;

/** On blst. Its Jacobian points change as they are used, so only affine ones are kept. */
final class NativeBls extends Bls {
    private static final String SIGNING = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";
    private static final String POSSESSION = "BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

    private record Key(P1_Affine point) implements G1 {
        @Override
        public Bytes encode() {
            return Bytes.wrap(point.compress());
        }

        @Override
        public boolean isInfinity() {
            return point.is_inf();
        }

        @Override
        public boolean isInSubgroup() {
            return point.in_group();
        }
    }

    private record Signed(P2_Affine point) implements G2 {
        @Override
        public Bytes encode() {
            return Bytes.wrap(point.compress());
        }

        @Override
        public boolean isInfinity() {
            return point.is_inf();
        }

        @Override
        public boolean isInSubgroup() {
            return point.in_group();
        }
    }

    /** Loads the library, or throws. */
    NativeBls() {
        checkState(P1.generator().on_curve());
    }

    @Override
    public G1 publicKey(BlsSecret secret) {
        return new Key(new P1(keyOf(secret)).to_affine());
    }

    @Override
    public G2 sign(BlsSecret secret, Bytes message) {
        return sign(secret, message, SIGNING);
    }

    @Override
    public G2 provePossession(BlsSecret secret) {
        return sign(secret, publicKey(secret).encode(), POSSESSION);
    }

    @Override
    public boolean isProofOfPossession(G1 key, G2 proof) {
        return pairingsMatch(List.of(key), List.of(key.encode()), proof, POSSESSION);
    }

    @Override
    public G1 sumKeys(List<G1> keys) {
        P1 sum = new P1();
        keys.forEach(key -> sum.add(((Key) key).point));
        return new Key(sum.to_affine());
    }

    @Override
    public G1 negate(G1 key) {
        return new Key(((Key) key).point.to_jacobian().neg().to_affine());
    }

    @Override
    public G2 sumSignatures(List<G2> signatures) {
        P2 sum = new P2();
        signatures.forEach(signature -> sum.add(((Signed) signature).point));
        return new Signed(sum.to_affine());
    }

    @Override
    protected G1 decompressG1(byte[] encoded) {
        return new Key(new P1_Affine(encoded));
    }

    @Override
    protected G2 decompressG2(byte[] encoded) {
        return new Signed(new P2_Affine(encoded));
    }

    @Override
    protected boolean pairingsMatch(List<G1> keys, List<Bytes> messages, G2 signature) {
        return pairingsMatch(keys, messages, signature, SIGNING);
    }

    private static boolean pairingsMatch(List<G1> keys, List<Bytes> messages, G2 signature, String domain) {
        Pairing pairing = new Pairing(true, domain);
        for (int i = 0; i < keys.size(); i++) {
            P2_Affine once = i == 0 ? ((Signed) signature).point : new P2_Affine();
            if (!BLST_ERROR.BLST_SUCCESS.equals(pairing.aggregate(
                    ((Key) keys.get(i)).point, once, messages.get(i).unwrap()))) {
                return false;
            }
        }
        pairing.commit();
        return pairing.finalverify();
    }

    private static G2 sign(BlsSecret secret, Bytes message, String domain) {
        return new Signed(new P2()
                .hash_to(message.unwrap(), domain)
                .sign_with(keyOf(secret))
                .to_affine());
    }

    private static SecretKey keyOf(BlsSecret secret) {
        SecretKey key = new SecretKey();
        key.from_bendian(secret.encode());
        return key;
    }
}
