package org.sintra.internal.epoch;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.sintra.internal.keys.Commitments;
import org.sintra.internal.keys.Lineage;
import org.sintra.internal.keys.PublicKeys;
import org.sintra.internal.keys.SealedEpoch;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * The answer to an {@link Inquiry}. What does not fit into one is left for the next.
 *
 * @param epochs those that follow the caller's
 * @param commitments those of the last of these, or of the caller's
 */
public record News(List<SealedEpoch> epochs, Optional<Bytes> commitments, List<Notice> notices, List<Parcel> help) {
    /** A list ends with the item that takes it past this size. */
    static final int PAGE_BYTES = 256 << 10;

    public static News read(Decoder in) throws MalformedException {
        News news = new News(
                in.list(0, PAGE_BYTES, SealedEpoch::read),
                in.flag() ? Optional.of(in.bytes(Notice.MAX_BODY_BYTES)) : Optional.empty(),
                in.list(0, PAGE_BYTES / Notice.AUTHOR_BYTES, Notice::read),
                in.list(0, Limits.MAX_PARTIES + 1, Parcel::read));
        if (page(news.notices.stream(), Notice::size).size() < news.notices.size()) {
            throw new MalformedException("there is more than a page of notices");
        }
        return news;
    }

    /** What somebody who knows these keys tells a caller that is behind. */
    static News ofLineage(PublicKeys known, Inquiry caller) {
        List<SealedEpoch> all = known.lineage().epochs();
        long latest = all.size() - 1L;
        List<SealedEpoch> page =
                page(all.subList((int) Math.min(caller.epoch(), latest) + 1, all.size()).stream(), SealedEpoch::size);
        boolean isDue = known.isComplete()
                && caller.epoch() + page.size() == latest
                && !(page.isEmpty() && caller.hasCommitments());
        return new News(
                page, isDue ? Optional.of(known.commitments().encode()) : Optional.empty(), List.of(), List.of());
    }

    static <T> List<T> page(Stream<T> items, ToIntFunction<T> size) {
        List<T> page = new ArrayList<>();
        long bytes = 0;
        for (Iterator<T> each = items.iterator();
                bytes < PAGE_BYTES && each.hasNext();
                bytes += size.applyAsInt(Iterables.getLast(page))) {
            page.add(each.next());
        }
        return page;
    }

    boolean isEmpty() {
        return epochs.isEmpty() && commitments.isEmpty() && notices.isEmpty() && help.isEmpty();
    }

    /** The keys with as much of this as is genuine, if any of it is news. */
    public Optional<PublicKeys> addTo(PublicKeys known) {
        Lineage lineage = known.lineage().extend(epochs);
        Hash wanted = lineage.latest().commitments();
        Optional<Commitments> fresh = commitments
                .filter(encoded -> encoded.hash().equals(wanted)
                        && !known.commitments().hash().equals(wanted))
                .flatMap(encoded -> Decoder.attempt(encoded, Commitments::read));
        return fresh.isEmpty()
                        && lineage.latest().number() == known.lineage().latest().number()
                ? Optional.empty()
                : Optional.of(new PublicKeys(lineage, fresh.orElse(known.commitments())));
    }

    public Bytes encode() {
        Encoder out = new Encoder().list(epochs, SealedEpoch::write).flag(commitments.isPresent());
        return commitments
                .map(out::bytes)
                .orElse(out)
                .list(notices, Notice::write)
                .list(help, Parcel::write)
                .toBytes();
    }
}
