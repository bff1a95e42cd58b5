package org.sintra.crypto.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** The encoding of something that belongs to one party: its format, the party, and a body of a fixed size. */
public record ShareLayout(Format format, int bodyBytes) {
    private static final int HEADER_BYTES = 2;

    public byte[] encode(int party, byte[] body) {
        return ByteBuffer.allocate(HEADER_BYTES + bodyBytes)
                .put(format.tag())
                .put((byte) party)
                .put(body)
                .array();
    }

    /** The size of the whole encoding. */
    public int bytes() {
        return HEADER_BYTES + bodyBytes;
    }

    public boolean fits(byte[] share) {
        return share.length == HEADER_BYTES + bodyBytes && format.marks(share);
    }

    /** Whether the share has this layout and names that party. */
    public boolean names(int party, byte[] share) {
        return fits(share) && party(share) == party;
    }

    /** The party named by a share that {@link #fits}. */
    public int party(byte[] share) {
        return Byte.toUnsignedInt(share[1]);
    }

    /** The body of a share that {@link #fits}. */
    public byte[] body(byte[] share) {
        return Arrays.copyOfRange(share, HEADER_BYTES, share.length);
    }

    /**
     * The bodies of the k shares with the lowest parties, by party.
     *
     * @throws IllegalArgumentException if a share is malformed, two name one party, or there are too few
     */
    public SortedMap<Integer, byte[]> pick(Collection<byte[]> shares, Threshold threshold) {
        NavigableMap<Integer, byte[]> bodies = new TreeMap<>();
        for (byte[] share : shares) {
            checkArgument(fits(share), "a share is malformed");
            int party = party(share);
            checkArgument(threshold.includes(party), "a share names party %s, who does not exist", party);
            checkArgument(bodies.put(party, body(share)) == null, "two shares name party %s", party);
        }
        return threshold.lowest(bodies);
    }
}
