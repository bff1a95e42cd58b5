package org.sintra.internal.epoch;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * The signatures of several parties on one notice.
 *
 * @param signatures by party
 */
record Backing(Bytes body, ImmutableSortedMap<Integer, Bytes> signatures) {
    static Backing read(Decoder in) throws MalformedException {
        Bytes body = in.bytes(Limits.MAX_PAYLOAD_BYTES);
        List<Map.Entry<Integer, Bytes>> signatures = in.list(
                1,
                Limits.MAX_PARTIES,
                each -> Map.entry(each.number(Limits.MAX_PARTIES - 1), each.fixed(PartyKey.SIGNATURE_BYTES)));
        if (!Comparators.isInStrictOrder(signatures, Map.Entry.comparingByKey())) {
            throw new MalformedException("the signatures are out of order");
        }
        return new Backing(body, ImmutableSortedMap.copyOf(signatures));
    }

    Encoder write(Encoder out) {
        return out.bytes(body)
                .list(
                        signatures.entrySet().asList(),
                        (signature, each) -> each.number(signature.getKey()).fixed(signature.getValue()));
    }

    /** Whether just so many of the parties with these keys have signed it. */
    boolean holds(Hash epoch, Topic topic, List<PartyKey> keys, int needed) {
        Hash digest = Notice.digest(epoch, topic, body);
        return signatures.size() == needed
                && signatures.entrySet().stream()
                        .allMatch(each -> each.getKey() < keys.size()
                                && keys.get(each.getKey()).verify(digest, each.getValue()));
    }
}
