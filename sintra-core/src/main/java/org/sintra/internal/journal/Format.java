package org.sintra.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** What all files of a journal share: they begin with eight bytes that name their kind, and the format's version. */
final class Format {
    static final int VERSION = 1;
    static final int PREAMBLE_BYTES = 12;
    static final int CHECKSUM_BYTES = Integer.BYTES;

    private static final int KIND_BYTES = 8;

    private Format() {}

    static byte[] preamble(String kind) {
        return ByteBuffer.allocate(PREAMBLE_BYTES)
                .put(kind.getBytes(UTF_8))
                .putInt(VERSION)
                .array();
    }

    /** The bytes end in their checksum, if they are of this version. */
    static void checkPreamble(byte[] bytes, String kind, byte[] whereabouts, String file) throws IOException {
        if (bytes.length < PREAMBLE_BYTES || !Arrays.equals(bytes, 0, KIND_BYTES, preamble(kind), 0, KIND_BYTES)) {
            throw new DamageException(file, 0, "the file does not begin with " + kind);
        }
        int version = ByteBuffer.wrap(bytes).getInt(KIND_BYTES);
        byte[] asThisVersion =
                ByteBuffer.wrap(bytes.clone()).putInt(KIND_BYTES, VERSION).array();
        if (version != VERSION && hasChecksum(asThisVersion, whereabouts)) {
            throw new DamageException(file, KIND_BYTES, "the format version fails its checksum");
        }
        if (version > VERSION) {
            throw new IOException(
                    "the journal has a newer format: %s at offset %s says version %s, and this release reads version %s"
                            .formatted(file, KIND_BYTES, version, VERSION));
        }
        if (version != VERSION) {
            throw new DamageException(file, KIND_BYTES, "there is no format version " + version);
        }
    }

    static int checksum(byte[]... pieces) {
        CRC32C crc = new CRC32C();
        for (byte[] piece : pieces) {
            crc.update(piece);
        }
        return (int) crc.getValue();
    }

    /** Fills the last four bytes with a checksum of the others and of where they belong. */
    static byte[] withChecksum(byte[] bytes, byte[] whereabouts) {
        return ByteBuffer.wrap(bytes)
                .putInt(bytes.length - CHECKSUM_BYTES, checksumOfFront(bytes, whereabouts))
                .array();
    }

    static boolean hasChecksum(byte[] bytes, byte[] whereabouts) {
        return ByteBuffer.wrap(bytes).getInt(bytes.length - CHECKSUM_BYTES) == checksumOfFront(bytes, whereabouts);
    }

    private static int checksumOfFront(byte[] bytes, byte[] whereabouts) {
        CRC32C crc = new CRC32C();
        crc.update(whereabouts);
        crc.update(bytes, 0, bytes.length - CHECKSUM_BYTES);
        return (int) crc.getValue();
    }
}
