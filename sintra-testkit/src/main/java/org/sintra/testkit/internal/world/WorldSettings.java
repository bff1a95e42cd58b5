package org.sintra.testkit.internal.world;

import java.time.Duration;
import org.sintra.internal.wire.Limits;

/**
 * The limits in a simulated world. Small ones make the rare paths common.
 *
 * @param pipeBytes what a connection buffers in each direction
 * @param earlyBytes what a node holds of each peer's early messages
 * @param isRsa whether certificates are threshold RSA signatures, which are made beside the protocol thread
 */
public record WorldSettings(long pipeBytes, long earlyBytes, Duration hedgeDelay, boolean isRsa) {
    /** As on a real node whose links take 10 ms. */
    public static final WorldSettings USUAL =
            new WorldSettings(1 << 20, Limits.EARLY_BYTES_PER_PEER, Duration.ofMillis(80));

    /** With multi-signatures. */
    public WorldSettings(long pipeBytes, long earlyBytes, Duration hedgeDelay) {
        this(pipeBytes, earlyBytes, hedgeDelay, false);
    }

    public WorldSettings withHedgeDelay(Duration delay) {
        return new WorldSettings(pipeBytes, earlyBytes, delay, isRsa);
    }

    public WorldSettings withRsa(boolean usesRsa) {
        return new WorldSettings(pipeBytes, earlyBytes, hedgeDelay, usesRsa);
    }
}
