package org.sintra.cli.load;

import org.sintra.cli.io.ChannelKind;
import org.sintra.internal.group.Durability;

/**
 * The processes of a benchmark.
 *
 * @param down the last so many parties never start
 * @param clients none, if the parties send on a channel themselves
 * @param hasDelayLine whether every connection passes through a forwarder that can delay it
 */
public record Setup(
        int parties,
        int down,
        ChannelKind channel,
        boolean fastPath,
        Durability durability,
        int clients,
        boolean hasDelayLine) {
    public int running() {
        return parties - down;
    }

    /** The clients, or else the parties that run. */
    public int senders() {
        return clients > 0 ? clients : running();
    }
}
