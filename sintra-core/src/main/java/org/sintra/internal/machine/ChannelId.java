package org.sintra.internal.machine;

import java.util.Comparator;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** Names a channel, with its kind. */
public record ChannelId(InstanceId id, InstanceKind kind) implements Comparable<ChannelId> {
    public static ChannelId read(Decoder in) throws MalformedException {
        ChannelId channel = new ChannelId(InstanceId.read(in, 0), in.choice(InstanceKind.class));
        if (!channel.kind.isChannel() || channel.id.isReserved()) {
            throw new MalformedException("that names no channel");
        }
        return channel;
    }

    public Encoder write(Encoder out) {
        return id.write(out).choice(kind);
    }

    @Override
    public int compareTo(ChannelId other) {
        return Comparator.comparing(ChannelId::id)
                .thenComparing(ChannelId::kind)
                .compare(this, other);
    }
}
