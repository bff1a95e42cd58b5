package org.sintra.service.internal.replica;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.SessionId;
import org.sintra.service.internal.site.SiteLimits;

/** Sums up a site's own deeds that are not executed, to bound them and to keep a request that is sent again from crossing the wide area again. */
final class Pending {
    private static final int BYTES_PER_CLIENT = 1 << 20;
    private static final int BYTES = 4 << 20;

    private record Line(Key client, SessionId session) {
        Line(Bundle.Header header) {
            this(header.client(), header.session());
        }
    }

    private final Map<Line, Long> ends = new HashMap<>();
    private final Multiset<Key> bytesOf = HashMultiset.create();
    private final Multiset<Integer> votesOf = HashMultiset.create();

    /** The number after the session's last request here, if there is any. */
    OptionalLong end(Bundle.Header header) {
        Long end = ends.get(new Line(header));
        return end == null ? OptionalLong.empty() : OptionalLong.of(end);
    }

    /** Once it is half full, only clients that have nothing here get in, so that a few cannot starve the rest. */
    boolean hasRoomFor(Key client) {
        return bytesOf.size() < (bytesOf.contains(client) ? BYTES / 2 : BYTES)
                && bytesOf.count(client) < BYTES_PER_CLIENT;
    }

    boolean hasRoomFor(int party) {
        return votesOf.count(party) < ServiceLimits.OPEN_VOTES_PER_PARTY;
    }

    void add(Deed deed, Bytes encoded) {
        if (deed instanceof Deed.Requests requests) {
            ends.put(new Line(requests.header()), requests.end());
            bytesOf.add(requests.header().client(), weight(encoded));
        } else if (deed instanceof Deed.Vote vote) {
            votesOf.add(vote.party());
        }
    }

    void remove(Deed deed, Bytes encoded) {
        if (deed instanceof Deed.Requests requests) {
            ends.remove(new Line(requests.header()), requests.end());
            bytesOf.remove(requests.header().client(), weight(encoded));
        } else if (deed instanceof Deed.Vote vote) {
            votesOf.remove(vote.party());
        }
    }

    private static int weight(Bytes encoded) {
        return encoded.size() + SiteLimits.UPDATE_OVERHEAD_BYTES;
    }
}
