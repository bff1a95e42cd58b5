package org.sintra.internal.keys;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * An epoch's description, with the signatures of n−t parties of the one before. The dealer's has none.
 *
 * @param seals by party
 */
public record SealedEpoch(Epoch epoch, ImmutableSortedMap<Integer, Bytes> seals) {
    public static SealedEpoch read(Decoder in) throws MalformedException {
        Epoch epoch = Epoch.read(in);
        List<Map.Entry<Integer, Bytes>> seals = in.list(
                0,
                Limits.MAX_PARTIES,
                each -> Map.entry(each.number(Limits.MAX_PARTIES - 1), each.fixed(PartyKey.SIGNATURE_BYTES)));
        if (!Comparators.isInStrictOrder(seals, Map.Entry.comparingByKey())) {
            throw new MalformedException("the seals are out of order");
        }
        return new SealedEpoch(epoch, ImmutableSortedMap.copyOf(seals));
    }

    public Encoder write(Encoder out) {
        return epoch.write(out)
                .list(
                        seals.entrySet().asList(),
                        (seal, each) -> each.number(seal.getKey()).fixed(seal.getValue()));
    }

    public int size() {
        return write(new Encoder()).toBytes().size();
    }

    boolean follows(Epoch before) {
        return epoch.number() == before.number() + 1
                && epoch.previous().equals(before.hash())
                && (epoch.change().isPresent()
                        || (epoch.term() == before.term()
                                && epoch.faults() == before.faults()
                                && epoch.names().equals(before.names())));
    }

    boolean isSealedBy(Epoch before) {
        Hash hash = epoch.hash();
        return seals.size() == before.quorums().allButFaulty()
                && seals.entrySet().stream()
                        .allMatch(seal -> seal.getKey() < before.members().size()
                                && before.keyOf(seal.getKey()).verify(hash, seal.getValue()));
    }
}
