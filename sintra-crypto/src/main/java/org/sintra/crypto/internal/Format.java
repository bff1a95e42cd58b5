package org.sintra.crypto.internal;

/** The first byte of each encoding. It names the kind and the version, so a changed layout takes a new constant. */
public enum Format {
    MULTI_SIGNATURE_SHARE(1),
    MULTI_SIGNATURE(2),
    COIN_SHARE(3),
    COIN_KEY(4),
    COIN_PUBLIC_KEY(5),
    CIPHER_HEADER(6),
    CIPHER_BODY(7),
    CIPHER_SHARE(8),
    CIPHER_KEY(9),
    CIPHER_PUBLIC_KEY(10),
    BODY_KEY(11),
    RSA_SHARE(12),
    RSA_KEY(13),
    RSA_PUBLIC_KEY(14);

    private final byte tag;

    Format(int tag) {
        this.tag = (byte) tag;
    }

    public byte tag() {
        return tag;
    }

    /** Whether the bytes begin with this format's tag. */
    public boolean marks(byte[] encoded) {
        return encoded.length > 0 && encoded[0] == tag;
    }
}
