package org.sintra.internal.machine;

/** Runs channels that no application has open. The module of the channels provides this as a service. */
public interface StandIns {
    /** Its machine sends nothing of its own, and keeps all the history that it finds. */
    Blueprint<?, ?> blueprint(ChannelId channel, boolean fastPath, long retentionBytes);
}
