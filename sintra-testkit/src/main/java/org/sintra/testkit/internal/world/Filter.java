package org.sintra.testkit.internal.world;

import java.util.List;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;

/** Stands between a Byzantine party's engine and the network, and decides what is really sent. */
@FunctionalInterface
public interface Filter {
    Filter HONEST = (link, packet) -> List.of(packet);

    List<Bytes> rewrite(Link link, Bytes packet);
}
