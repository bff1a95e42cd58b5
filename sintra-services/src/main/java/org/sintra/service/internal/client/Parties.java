package org.sintra.service.internal.client;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.text.Printable;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Refusal;

/** What a client knows of the parties: who is linked, how far each says that it has come, and why the rest are not. */
public final class Parties {
    private final Realm realm;
    private final Quorums quorums;
    private final Map<Integer, Answer.Status> linked = new TreeMap<>();
    private final Map<Integer, String> problems = new TreeMap<>();
    private final Set<Integer> unwilling = new HashSet<>();
    private long seen;

    public Parties(Realm realm) {
        this.realm = realm;
        this.quorums = realm.quorums();
    }

    /** Returns whether the party has just become linked. */
    public boolean onStatus(int party, Answer.Status status) {
        boolean isNew = linked.put(party, status) == null;
        unwilling.remove(party);
        linked.values().stream()
                .map(Answer.Status::position)
                .sorted(Comparator.reverseOrder())
                .skip(quorums.faults())
                .findFirst()
                .ifPresent(this::saw);
        return isNew;
    }

    public void onUnlinked(int party, String why) {
        linked.remove(party);
        problems.put(party, why);
        if (why.equals(Refusal.NOT_ADMITTED.phrase())) {
            unwilling.add(party);
        } else {
            unwilling.remove(party);
        }
    }

    /** The channel has certainly reached this position. */
    void saw(long position) {
        seen = Math.max(seen, position);
    }

    long seen() {
        return seen;
    }

    public Set<Integer> linked() {
        return linked.keySet();
    }

    /** With so many, the liars can neither make {@link #seen} older than an honest party's word, nor decide {@link #isSecure}. */
    boolean hasQuorum() {
        return linked.size() >= quorums.allButFaulty();
    }

    /** Only with a quorum. */
    boolean isSecure() {
        return linked.values().stream().filter(Answer.Status::isSecure).count() >= quorums.oneHonest();
    }

    /** Whether so many have turned this client away that t+1 cannot answer it. */
    public boolean isUnwelcome() {
        return unwilling.size() >= quorums.allButFaulty();
    }

    /** The next linked party after this one, or the same if there is no other. */
    int after(int party) {
        return IntStream.range(1, quorums.parties())
                .map(step -> (party + step) % quorums.parties())
                .filter(linked::containsKey)
                .findFirst()
                .orElse(party);
    }

    /** Whom it cannot reach and why, as the end of a sentence. */
    public String unreached() {
        String list = IntStream.range(0, quorums.parties())
                .filter(party -> !linked.containsKey(party))
                .mapToObj(party -> {
                    PartySpec spec = realm.group().spec().parties().get(party);
                    return spec.name() + " at " + Printable.of(spec.address().toString()) + " ("
                            + problems.getOrDefault(party, "it has not answered") + ")";
                })
                .collect(Collectors.joining(", "));
        return list.isEmpty() ? "" : "; could not reach " + list;
    }
}
