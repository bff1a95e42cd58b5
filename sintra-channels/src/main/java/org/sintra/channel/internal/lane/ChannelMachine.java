package org.sintra.channel.internal.lane;

/** What the application can ask of any channel's machine. */
public interface ChannelMachine {
    /** Tells the machine that the application has something to send, or has read on. */
    void wake();

    /** Reads delivered messages back from a position on. */
    void replay(long position, Replayed then);
}
