package org.sintra.internal.link;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.MalformedException;

/**
 * Tells a slow connection from a dead one, in each direction.
 *
 * <p>The peer is <em>silent</em> if no keep-alive comes, and no data that one could be stuck behind. It is
 * <em>wedged</em> if its keep-alives come, yet show it getting no nearer to answering our ping. Patience is counted in
 * our ticks and its keep-alives, never read from a clock, so time for which a process stood still does not count.
 */
final class Liveness {
    /** The one ping that awaits its pong, and how many bytes the peer must read to have it. */
    private record Ping(long token, long sentNanos, long endOffset) {}

    private long receivedBytes;
    private long receivedAtKeepAlive;
    private long receivedAtSignOfLife;
    private int silentTicks;

    private @Nullable Ping ping;
    private long takenBytes;
    private int stalledKeepAlives;

    long receivedBytes() {
        return receivedBytes;
    }

    boolean awaitsPong() {
        return ping != null;
    }

    boolean isSilent() {
        return silentTicks >= LinkLimits.PATIENCE_TICKS;
    }

    boolean isWedged() {
        return stalledKeepAlives >= LinkLimits.PATIENCE_TICKS;
    }

    void onTick() {
        silentTicks++;
    }

    void onBytes(int count) {
        receivedBytes += count;
        if (receivedBytes - receivedAtSignOfLife >= LinkLimits.PROGRESS_BYTES
                && receivedBytes - receivedAtKeepAlive <= LinkLimits.MAX_BACKLOG_BYTES) {
            onSignOfLife();
        }
    }

    /** The peer says that it has taken so many of our bytes. */
    void onKeepAlive(long taken) {
        receivedAtKeepAlive = receivedBytes;
        onSignOfLife();
        if (ping != null) {
            boolean nearsThePing = taken > takenBytes && taken < ping.endOffset();
            stalledKeepAlives = nearsThePing ? 0 : stalledKeepAlives + 1;
        }
        takenBytes = Math.max(takenBytes, taken);
    }

    void onPingSent(long token, long nowNanos, long endOffset) {
        ping = new Ping(token, nowNanos, endOffset);
    }

    /** The round trip. The token is random, so the peer cannot shorten it by answering early. */
    Duration onPong(long token, long nowNanos) throws MalformedException {
        if (ping == null || ping.token() != token) {
            throw new MalformedException("a pong answers no ping");
        }
        Duration roundTrip = Duration.ofNanos(nowNanos - ping.sentNanos());
        ping = null;
        stalledKeepAlives = 0;
        return roundTrip;
    }

    private void onSignOfLife() {
        receivedAtSignOfLife = receivedBytes;
        silentTicks = 0;
    }
}
