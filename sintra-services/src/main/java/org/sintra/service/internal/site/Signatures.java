package org.sintra.service.internal.site;

import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.client.Gathering;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Outcome;

/** Gathers a site's signatures at one server, in one epoch. A share takes milliseconds, so t peers are asked first, and the rest only if those are late. One that sends a bad share is not heard again. */
final class Signatures {
    private static final Duration HEDGE = Duration.ofMillis(100);

    /** One signature in the making. */
    final class Wanted {
        private final Ask.Endorse ask;
        private final Gathering gathering;
        private final Set<Integer> asked = new HashSet<>();
        private final Set<Integer> answered = new HashSet<>();
        private boolean isLate;
        private Optional<Bytes> signature = Optional.empty();

        private Wanted(long position, Hash digest) {
            this.ask = new Ask.Endorse(nextId++, position, digest);
            this.gathering = new Gathering(group, PublicGroup::siteShares, digest, Signatures.this::distrust);
        }

        Optional<Bytes> signature() {
            return signature;
        }

        void cancel() {
            open.remove(ask.id());
        }

        private void ask(int peer) {
            if (asked.add(peer)) {
                host.ask(peer, ask);
            }
        }

        /** Those that have kept it waiting are asked last from now on. */
        private void askTheRest() {
            if (open.containsKey(ask.id()) && !isLate) {
                isLate = true;
                Sets.difference(asked, answered).stream()
                        .sorted()
                        .filter(linked::remove)
                        .forEach(linked::add);
                linked.forEach(this::ask);
            }
        }

        private void take(int party, Answer.Signed answer) {
            if (answer.share().isPresent()) {
                answered.add(party);
            }
            signature = gathering
                    .take(party, answer)
                    .filter(outcome -> !outcome.hasFailed())
                    .map(Outcome::bytes);
            signature.ifPresent(made -> cancel());
            if (answered.containsAll(asked) && party != self) {
                askTheRest();
            }
        }
    }

    private final PublicGroup group;
    private final int self;
    private final Courier.Host host;

    /** In the order in which they are asked. */
    private final Set<Integer> linked = new LinkedHashSet<>();

    private final Set<Integer> liars = new HashSet<>();
    private final Map<Long, Wanted> open = new LinkedHashMap<>();
    private long nextId;

    Signatures(PublicGroup group, int self, Courier.Host host) {
        this.group = group;
        this.self = self;
        this.host = host;
    }

    boolean canSign() {
        return linked.size() + 1 >= group.verifier().quorums().oneHonest();
    }

    /** The peers get to work before this server makes its own share. */
    Wanted want(long position, Hash digest, Supplier<Bytes> ownShare) {
        Wanted wanted = new Wanted(position, digest);
        open.put(wanted.ask.id(), wanted);
        linked.stream().limit(group.verifier().quorums().faults()).forEach(wanted::ask);
        host.after(HEDGE, wanted::askTheRest);
        wanted.take(self, new Answer.Signed(wanted.ask.id(), group.epoch().number(), Optional.of(ownShare.get())));
        return wanted;
    }

    void onAnswer(int peer, Answer answer) {
        if (!liars.contains(peer) && linked.add(peer)) {
            open.values().forEach(wanted -> wanted.ask(peer));
        }
        if (!liars.contains(peer) && answer instanceof Answer.Signed signed) {
            Optional.ofNullable(open.get(signed.id())).ifPresent(wanted -> wanted.take(peer, signed));
        }
    }

    void onUnlinked(int peer) {
        linked.remove(peer);
        open.values().forEach(wanted -> wanted.asked.remove(peer));
    }

    /** Its timers do nothing from now on. */
    void cancelAll() {
        open.clear();
    }

    private void distrust(String name) {
        int peer = group.epoch().names().indexOf(name);
        linked.remove(peer);
        if (liars.add(peer)) {
            host.warn(Printable.quoted(name) + " has sent a bad share of the site's signature, and is asked no more");
        }
    }
}
