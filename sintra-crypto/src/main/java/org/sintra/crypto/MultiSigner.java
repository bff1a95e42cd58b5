package org.sintra.crypto;

/** One party's secret side of a {@link MultiSignature}. */
record MultiSigner(MultiSignature scheme, int party, SigningKey key) implements ThresholdSignature.Signer {
    @Override
    public byte[] sign(byte[] message) {
        return scheme.share(party, key, message);
    }
}
