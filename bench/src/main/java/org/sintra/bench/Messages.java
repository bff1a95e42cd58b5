package org.sintra.bench;

import java.nio.ByteBuffer;

/** What the parties send: 32 bytes that follow from the sender and its count, so that a receiver can check them all. */
final class Messages {
    static final int BYTES = 32;

    private Messages() {}

    static byte[] of(int sender, long sequence) {
        return ByteBuffer.allocate(BYTES)
                .putLong(sender)
                .putLong(sequence)
                .putLong(~sender)
                .putLong(~sequence)
                .array();
    }
}
