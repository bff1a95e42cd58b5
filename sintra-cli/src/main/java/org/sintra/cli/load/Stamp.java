package org.sintra.cli.load;

import java.nio.ByteBuffer;

/**
 * What every message begins with.
 *
 * @param dueNanos when it was due to be sent, by its sender's clock
 * @param closers in a healthy sender's last message of a trial, how many such messages end the trial; otherwise 0
 */
public record Stamp(int sender, long sequence, long dueNanos, int closers) {
    public static final int BYTES = 2 * Integer.BYTES + 2 * Long.BYTES;

    static Stamp of(byte[] message) {
        ByteBuffer in = ByteBuffer.wrap(message);
        return new Stamp(in.getInt(), in.getLong(), in.getLong(), in.getInt());
    }

    byte[] on(byte[] filler) {
        byte[] message = filler.clone();
        ByteBuffer.wrap(message)
                .putInt(sender)
                .putLong(sequence)
                .putLong(dueNanos)
                .putInt(closers);
        return message;
    }
}
