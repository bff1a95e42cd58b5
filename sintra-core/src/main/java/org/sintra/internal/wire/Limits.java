package org.sintra.internal.wire;

/** The sizes that every party of a group must agree on, and the bounds on a node's memory. */
public final class Limits {
    /** A set of parties fits in one {@code long}, and traffic grows with the square of this number. */
    public static final int MAX_PARTIES = 64;

    /** The clients of a service. The dealer's are listed in every key folder. */
    public static final int MAX_CLIENTS = 1024;

    /** A protocol id, in UTF-8. Every packet carries one. */
    public static final int MAX_ID_BYTES = 255;

    /** A message, value or proof from the application. An instance may hold one from every party. */
    public static final int MAX_PAYLOAD_BYTES = 1 << 20;

    /** One party's own signature. */
    public static final int MAX_SIGNATURE_BYTES = 256;

    /** A signature share or coin share. The largest is one of the largest RSA key, whose proof is as long as the longest key share. */
    public static final int MAX_SHARE_BYTES = 512 + 4096 + 64;

    /** A certificate: a signature from each of the most parties, and who they are. An RSA signature is smaller. */
    public static final int MAX_CERTIFICATE_BYTES = MAX_PARTIES * 64 + 256;

    /** A packet on a link: the largest payload with its certificates and headers. */
    public static final int MAX_PACKET_BYTES = MAX_PAYLOAD_BYTES + (64 << 10);

    /** What a node holds of one peer's messages that it cannot use yet: two of a lane's windows. */
    public static final int EARLY_BYTES_PER_PEER = 8 << 20;

    /** What each held message is charged on top of its size, so that their number is bounded too. */
    public static final int EARLY_OVERHEAD_BYTES = 2 << 10;

    private Limits() {}
}
