package org.sintra.internal.epoch;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.sintra.internal.keys.Identity;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** The notices of one ceremony that a party holds: its own, and those that it has fetched from their authors. */
final class Board {
    enum Verdict {
        NEWS,
        UNWANTED,
        FORGED
    }

    private record Shelf(Topic topic, Bytes author) {}

    private final Hash epoch;
    private final Map<Shelf, Map<Hash, Notice>> shelves = new LinkedHashMap<>();

    /** Its own, each with the one reader that it is for, or none if it is for all. */
    private final Map<Notice, Optional<Bytes>> published = new LinkedHashMap<>();

    Board(Hash epoch) {
        this.epoch = epoch;
    }

    /** Takes a notice if one of these keys has signed it, and its author has room for it. */
    Verdict take(Notice notice, Collection<PartyKey> authors) {
        Map<Hash, Notice> shelf = shelves.getOrDefault(new Shelf(notice.topic(), notice.author()), Map.of());
        Optional<PartyKey> author =
                authors.stream().filter(key -> key.id().equals(notice.author())).findFirst();
        if (author.isEmpty()
                || shelf.size() == notice.topic().limit
                || notice.body().size() > notice.topic().maxBytes
                || shelf.containsKey(notice.body().hash())) {
            return Verdict.UNWANTED;
        }
        if (!author.get().verify(Notice.digest(epoch, notice.topic(), notice.body()), notice.signature())) {
            return Verdict.FORGED;
        }
        shelve(notice);
        return Verdict.NEWS;
    }

    /** Does nothing if it has done so before. */
    void publish(Identity author, Topic topic, Bytes body) {
        if (!shelves.getOrDefault(new Shelf(topic, author.key().id()), Map.of()).containsKey(body.hash())) {
            Notice notice = Notice.sign(epoch, author, topic, body);
            published.put(notice, Optional.empty());
            shelve(notice);
        }
    }

    void publishFor(Bytes reader, Identity author, Topic topic, Bytes body) {
        published.put(Notice.sign(epoch, author, topic, body), Optional.of(reader));
    }

    int publishedCount() {
        return published.size();
    }

    Stream<Notice> publishedFor(Bytes reader) {
        return published.entrySet().stream()
                .filter(each -> each.getValue().stream().allMatch(reader::equals))
                .map(Map.Entry::getKey);
    }

    List<Notice> by(PartyKey author, Topic topic) {
        return List.copyOf(
                shelves.getOrDefault(new Shelf(topic, author.id()), Map.of()).values());
    }

    List<Bytes> tagsOf(Set<Bytes> authors) {
        return shelves.entrySet().stream()
                .filter(shelf -> authors.contains(shelf.getKey().author()))
                .flatMap(shelf -> shelf.getValue().values().stream())
                .map(Notice::tag)
                .toList();
    }

    /** For each thing that some of these parties have said on a topic, who has said it, with their signatures. */
    Map<Bytes, NavigableMap<Integer, Bytes>> tally(Topic topic, List<PartyKey> parties) {
        Map<Bytes, NavigableMap<Integer, Bytes>> byBody = new LinkedHashMap<>();
        for (int party = 0; party < parties.size(); party++) {
            for (Notice notice : by(parties.get(party), topic)) {
                byBody.computeIfAbsent(notice.body(), unused -> new TreeMap<>()).put(party, notice.signature());
            }
        }
        return byBody;
    }

    /** All that at least so many of these parties have said on a topic. */
    List<Backing> backed(Topic topic, List<PartyKey> parties, int needed) {
        return tally(topic, parties).entrySet().stream()
                .filter(each -> each.getValue().size() >= needed)
                .map(each -> new Backing(
                        each.getKey(),
                        ImmutableSortedMap.copyOf(
                                Iterables.limit(each.getValue().entrySet(), needed))))
                .toList();
    }

    private void shelve(Notice notice) {
        shelves.computeIfAbsent(new Shelf(notice.topic(), notice.author()), unused -> new LinkedHashMap<>())
                .put(notice.body().hash(), notice);
    }
}
