package org.sintra.service.internal.client;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.hash.HashCode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.sintra.crypto.internal.rsa.Shares;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Outcome;

/**
 * The shares of one signature in one epoch. It combines t+1 unchecked. If that fails, it checks their proofs until it has found one bad
 * share, and goes on without that. No proof is checked twice.
 */
public final class Gathering {
    private final PublicGroup group;
    private final Function<PublicGroup, Shares> key;
    private final HashCode digest;
    private final Consumer<String> culprits;
    private final Map<Integer, byte[]> shares = new TreeMap<>();
    private final Set<Integer> heard = new HashSet<>();
    private final Set<Integer> refusers = new TreeSet<>();
    private final Set<Integer> proven = new HashSet<>();

    /** {@code culprits} hears the name of each party whose share is found to be bad. */
    public Gathering(PublicGroup group, Hash digest, Consumer<String> culprits) {
        this(group, PublicGroup::signingShares, digest, culprits);
    }

    /** Under another of the group's keys than that of the signing service. */
    public Gathering(PublicGroup group, Function<PublicGroup, Shares> key, Hash digest, Consumer<String> culprits) {
        this.group = group;
        this.key = key;
        this.digest = HashCode.fromBytes(digest.bytes().unwrap());
        this.culprits = culprits;
    }

    /** This one, or a new one if the client has learnt more of the group's keys. */
    public Gathering in(PublicGroup now) {
        return now.equals(group) ? this : new Gathering(now, key, new Hash(Bytes.wrap(digest.asBytes())), culprits);
    }

    /** Gives the signature, or a failure once so many have refused that t+1 cannot sign. */
    public Optional<Outcome> take(int party, Answer.Signed answer) {
        if (answer.epoch() != group.epoch().number() || !group.keys().isComplete() || heard.contains(party)) {
            return Optional.empty();
        }
        if (answer.share().isEmpty()) {
            refusers.add(party);
            return refusers.size() < group.verifier().quorums().allButFaulty()
                    ? Optional.empty()
                    : Optional.of(new Outcome(0, true, Bytes.EMPTY));
        }
        refusers.remove(party);
        heard.add(party);
        Shares scheme = key.apply(group);
        byte[] share = answer.share().get().unwrap();
        if (!scheme.isWellFormed(party, share)) {
            blame(party);
            return Optional.empty();
        }
        shares.put(party, share);
        Optional<byte[]> signature = scheme.signatureFrom(digest, shares.values());
        if (signature.isEmpty() && shares.size() == group.verifier().quorums().oneHonest()) {
            blame(culprit(scheme));
        }
        return signature.map(bytes -> new Outcome(0, false, Bytes.wrap(bytes)));
    }

    /** Those whose latest answer was a refusal. */
    public List<Integer> refusers() {
        return List.copyOf(refusers);
    }

    /** Who they are, as the end of a sentence. */
    public String refusals() {
        return refusers.isEmpty()
                ? ""
                : "; refused by "
                        + refusers.stream().map(group.epoch().names()::get).collect(Collectors.joining(", "));
    }

    /** Sound shares make the signature, so the last suspect needs no check. */
    private int culprit(Shares scheme) {
        List<Integer> suspects = List.copyOf(Sets.difference(shares.keySet(), proven));
        for (int party : suspects.subList(0, suspects.size() - 1)) {
            if (!scheme.verify(party, digest, requireNonNull(shares.get(party)))) {
                return party;
            }
            proven.add(party);
        }
        return suspects.get(suspects.size() - 1);
    }

    private void blame(int party) {
        shares.remove(party);
        culprits.accept(group.epoch().names().get(party));
    }
}
