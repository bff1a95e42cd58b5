package org.sintra.crypto;

/** One party's secret side of an {@link RSAThresholdSignature}. */
record RSASigner(RSAThresholdSignature scheme, RSAKeyShare key) implements ThresholdSignature.Signer {
    @Override
    public int party() {
        return key.party();
    }

    @Override
    public byte[] sign(byte[] message) {
        return scheme.share(key, message);
    }
}
