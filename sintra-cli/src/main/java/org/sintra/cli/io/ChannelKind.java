package org.sintra.cli.io;

import java.util.Locale;
import org.sintra.Node;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Channel;
import org.sintra.channel.ConsistentChannel;
import org.sintra.channel.ReliableChannel;
import org.sintra.channel.SecureAtomicChannel;

/** The values of {@code --channel}. */
public enum ChannelKind {
    ATOMIC,
    SECURE,
    RELIABLE,
    CONSISTENT;

    public boolean isTotallyOrdered() {
        return this == ATOMIC || this == SECURE;
    }

    public Channel open(Node node, String id, long position) {
        return switch (this) {
            case ATOMIC -> new AtomicChannel(node, id, position);
            case SECURE -> new SecureAtomicChannel(node, id, position);
            case RELIABLE -> new ReliableChannel(node, id, position);
            case CONSISTENT -> new ConsistentChannel(node, id, position);
        };
    }

    /** As it is typed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
