package org.sintra.channel.internal.lane;

import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Limits;

/** The bounds on a channel. Every party of a group must use the same window and batch sizes. */
public final class ChannelLimits {
    /** The unordered data in one lane. It lets a sender go on at over 10 MB/s while a slot takes 300 ms. */
    public static final int WINDOW_BYTES = 4 << 20;

    /** The unordered batches in one lane. Each costs every party a signature check, however small it is. */
    public static final int WINDOW_BATCHES = 256;

    /** The content of one batch: enough for the largest message, encrypted. */
    public static final int MAX_BATCH_BYTES = Limits.MAX_PAYLOAD_BYTES + Ciphertext.MAX_OVERHEAD_BYTES;

    /** A batch of several messages stops at this size: its cost is spread by then, and larger arrays fragment a heap. */
    public static final int FULL_BATCH_BYTES = 256 << 10;

    /** The same on a secure channel, where each batch costs every party a dozen multiplications on the curve. */
    public static final int FULL_SEALED_BATCH_BYTES = 1000 << 10;

    /**
     * The small batches that a sender has under way on a reliable or consistent channel. Each takes a signature from every
     * party, so a long queue of them would delay a message for seconds.
     */
    public static final int UNSETTLED_SMALL_BATCHES = 4;

    /** How far back a secure channel notices that an outsider's ciphertext is a repeat. Their ids fit into a checkpoint. */
    public static final int REMEMBERED_CIPHERTEXTS = 16_384;

    /** The decided slots that may wait for decryption while the next one runs. */
    public static final int UNOPENED_SLOTS = 16;

    /** Likewise, their bytes. */
    public static final int UNOPENED_BYTES = 16 << 20;

    /** The latest slots that stay in memory, so that a party that is just behind costs no read of the disk. */
    public static final int RECENT_BYTES = 4 << 20;

    /** The deliveries that wait in memory for the reader, unless a single slot is larger. It gets the rest from the journal. */
    public static final int UNREAD_BYTES = 8 << 20;

    /** What each kept batch and slot is charged on top of its size, for the objects that hold it. */
    public static final int RETENTION_OVERHEAD_BYTES = 512;

    /** What the application may have sent that has not yet entered the window. */
    public static final int SEND_BUFFER_BYTES = 4 << 20;

    /** What each message in the send buffer is charged on top of its size. */
    public static final int SEND_OVERHEAD_BYTES = 64;

    private ChannelLimits() {}
}
