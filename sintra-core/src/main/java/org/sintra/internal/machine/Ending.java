package org.sintra.internal.machine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * Where a channel stood when a term ended, and so where it begins in the next. All honest parties come to the same.
 *
 * @param counts how many messages each party had had ordered, by its name
 * @param recent the latest outsiders' ciphertexts of a secure channel, the oldest first
 */
public record Ending(
        ChannelId channel,
        boolean isClosed,
        long slot,
        long position,
        ImmutableSortedMap<String, Long> counts,
        List<Hash> recent) {
    /** Each takes 32 bytes in every party's and client's folder for good. */
    public static final int MAX_RECENT = 1024;

    /** Of a channel in which nothing has happened. */
    public static Ending none(ChannelId channel) {
        return new Ending(channel, false, 0, 0, ImmutableSortedMap.of(), List.of());
    }

    public static ImmutableSortedMap<String, Long> byName(List<String> names, List<Long> counts) {
        return ImmutableSortedMap.copyOf(
                Streams.zip(names.stream(), counts.stream(), Map::entry).toList());
    }

    public static Ending read(Decoder in) throws MalformedException {
        return new Ending(
                ChannelId.read(in),
                in.flag(),
                in.number(),
                in.number(),
                readCounts(in),
                in.list(0, MAX_RECENT, Decoder::hash));
    }

    public Encoder write(Encoder out) {
        return channel.write(out)
                .flag(isClosed)
                .number(slot)
                .number(position)
                .list(
                        counts.entrySet().asList(),
                        (count, each) -> each.text(count.getKey()).number(count.getValue()))
                .list(recent, (id, each) -> each.hash(id));
    }

    public long countOf(String party) {
        return requireNonNull(counts.getOrDefault(party, 0L));
    }

    private static ImmutableSortedMap<String, Long> readCounts(Decoder in) throws MalformedException {
        List<Map.Entry<String, Long>> counts =
                in.list(0, Limits.MAX_PARTIES, each -> Map.entry(each.text(Limits.MAX_ID_BYTES), each.number()));
        if (!Comparators.isInStrictOrder(counts, Map.Entry.comparingByKey())) {
            throw new MalformedException("the parties are out of order");
        }
        return ImmutableSortedMap.copyOf(counts);
    }
}
