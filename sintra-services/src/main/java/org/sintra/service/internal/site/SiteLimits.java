package org.sintra.service.internal.site;

import java.time.Duration;
import org.sintra.crypto.RSAThresholdSignature;

/**
 * The bounds and times of the protocol among sites. They shape the replicated state, so all the servers of a site share them.
 *
 * @param batchBytes a batch of several updates stops at this size, and a snapshot travels in parts of it
 * @param logBytes the executed batches that are kept for sites that lack them
 */
public record SiteLimits(int batchBytes, long logBytes) {
    public static final SiteLimits USUAL = new SiteLimits(256 << 10, 16 << 20);

    /** A site's clock moves on when t+1 of its servers have waited this long. Each tick costs the channel a few slots. */
    public static final Duration TICK = Duration.ofMillis(500);

    /** What an update is charged on top of its payload, for the objects that hold it. */
    public static final int UPDATE_OVERHEAD_BYTES = 128;

    /** The proposals that are not executed, and likewise one site's forwarded batches that are not acknowledged. More would make batches smaller, and each costs a signature. */
    static final int PIPELINE = 4;

    /** The messages on one link that are not acknowledged. */
    static final int LINK_WINDOW = 16;

    /** A message gets one more tick for each so many of its bytes, which allows for 1 Mbit/s. */
    static final int BYTES_PER_TICK = 64 << 10;

    static final int FIRST_LINK_TICKS = 4;
    static final int MOST_LINK_TICKS = 20;
    static final int FIRST_VIEW_TICKS = 8;

    /** Over a day. */
    static final int MOST_VIEW_TICKS = FIRST_VIEW_TICKS << 15;

    static final int MAX_SIGNATURE_BYTES = RSAThresholdSignature.MAX_BITS / Byte.SIZE;
}
