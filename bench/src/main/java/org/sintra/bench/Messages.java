package org.sintra.bench;

import java.nio.ByteBuffer;

/** What the parties send: bytes that follow from the sender and its count, so that a receiver can check them all. */
final class Messages {
    /** The usual size, and the least. */
    static final int BYTES = 32;

    private Messages() {}

    static byte[] of(int sender, long sequence, int bytes) {
        return ByteBuffer.allocate(bytes)
                .putLong(sender)
                .putLong(sequence)
                .position(bytes - 2 * Long.BYTES)
                .putLong(~sender)
                .putLong(~sequence)
                .array();
    }
}
