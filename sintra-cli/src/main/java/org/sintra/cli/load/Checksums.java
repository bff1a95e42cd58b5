package org.sintra.cli.load;

import java.util.zip.CRC32C;

/** Shows whether two sequences differ by accident. It is not cryptographic, so that it costs a benchmark next to nothing. */
final class Checksums {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private Checksums() {}

    static long extend(long checksum, long value) {
        return Long.rotateLeft(checksum * ODD_MULTIPLIER, 29) + value + 1;
    }

    static long extend(long checksum, byte[] message) {
        CRC32C crc = new CRC32C();
        crc.update(message);
        return extend(checksum, crc.getValue());
    }
}
