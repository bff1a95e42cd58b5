package org.sintra.channel.internal.lane;

/**
 * How a channel is run.
 *
 * @param fastPath whether slots have leaders; the same at every party
 * @param retentionBytes how much of the past is kept in the journal
 */
public record ChannelSettings(boolean fastPath, long retentionBytes) {
    /** How much of the past is kept in memory too. */
    public long recentBytes() {
        return Math.min(ChannelLimits.RECENT_BYTES, retentionBytes / 4);
    }
}
