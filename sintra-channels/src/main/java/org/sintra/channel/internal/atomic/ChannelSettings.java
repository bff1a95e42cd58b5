package org.sintra.channel.internal.atomic;

/**
 * How a channel is run.
 *
 * @param fastPath whether slots have leaders; the same at every party
 * @param retentionBytes how much of the past is kept for parties that are behind
 */
public record ChannelSettings(boolean fastPath, long retentionBytes) {}
