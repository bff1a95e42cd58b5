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

/**
 * Gathers a site's signatures at one server, in one epoch. A share takes milliseconds, so t peers are asked first, another for each that refuses or is lost, and the
 * rest only if those are late. One that sends a bad share is not heard again.
 */
final class Signatures {
    private static final Duration HEDGE = Duration.ofMillis(100);

    /** One signature in the making. */
    final class Wanted {
        private final Ask.Endorse ask;
        private final Gathering gathering;
        private final Set<Integer> asked = new HashSet<>();
        private final Set<Integer> answered = new HashSet<>();

        /** Those of the asked that have refused, and so have been replaced. */
        private final Set<Integer> refused = new HashSet<>();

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

        private void askAnother() {
            linked.stream().filter(peer -> !asked.contains(peer)).findFirst().ifPresent(this::ask);
        }

        /** Those that have kept it waiting are asked last from now on. */
        private void askTheRest() {
            if (open.containsKey(ask.id()) && !isLate) {
                isLate = true;
                demote(Sets.difference(asked, answered));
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
            if (signature.isPresent()) {
                cancel();
                // Only now does a refusal count against a peer: an honest one refuses a message that is outdated.
                demote(Sets.difference(refused, answered));
            } else if (answer.share().isEmpty()) {
                if (isAwaited(party)) {
                    refused.add(party);
                    askAnother();
                }
            } else if (party != self && asked.stream().noneMatch(this::isAwaited)) {
                askTheRest();
            }
        }

        /** It is asked again if it returns. */
        private void onLost(int peer) {
            if (isAwaited(peer)) {
                askAnother();
            }
            asked.remove(peer);
            refused.remove(peer);
        }

        private boolean isAwaited(int peer) {
            return asked.contains(peer) && !answered.contains(peer) && !refused.contains(peer);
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
        open.values().forEach(wanted -> wanted.onLost(peer));
    }

    /** Its timers do nothing from now on. */
    void cancelAll() {
        open.clear();
    }

    private void demote(Set<Integer> peers) {
        peers.stream().sorted().filter(linked::remove).forEach(linked::add);
    }

    private void distrust(String name) {
        int peer = group.epoch().names().indexOf(name);
        onUnlinked(peer);
        if (liars.add(peer)) {
            host.warn(Printable.quoted(name) + " has sent a bad share of the site's signature, and is asked no more");
        }
    }
}
