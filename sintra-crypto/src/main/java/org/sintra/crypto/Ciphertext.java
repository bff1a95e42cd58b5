package org.sintra.crypto;

/** What {@link ThresholdCipher#encrypt} makes of a plaintext. The label is not part of it. Instances are immutable. */
public final class Ciphertext {
    private final ThresholdCipher.Header header;
    private final byte[] body;

    Ciphertext(ThresholdCipher.Header header, byte[] body) {
        this.header = header;
        this.body = body;
    }

    /** The body's key, encrypted, in {@value ThresholdCipher#HEADER_BYTES} bytes. */
    public byte[] header() {
        return header.encode();
    }

    /** The plaintext under the body's key. */
    public byte[] body() {
        return body.clone();
    }

    /** The SHA-256 of the body, which is all of it that checking the header needs. */
    public byte[] bodyDigest() {
        return header.bodyDigest();
    }

    @Override
    public String toString() {
        return "Ciphertext[body of " + body.length + " bytes]";
    }
}
