package org.sintra.service.internal.site;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.site.Outgoing.Leg;

/**
 * One server's part in getting its site's messages abroad. It gives its share of the signature on any that is under way to the peer that asks. For the links that it
 * represents, it gathers the shares and sends the letters in order. It keeps nothing over a restart: what is lost here is found out by the site's {@link Link}.
 */
public final class Courier {
    /** All that a courier can do. No call comes back into it before it returns. */
    public interface Host {
        /** This server's share of the site's signature. */
        Bytes endorse(Hash digest);

        /** To a server of this site that is linked. */
        void ask(int peer, Ask ask);

        /** To the server of another site with this index. The letter may be lost, but does not overtake the one before. */
        void send(int site, int receiver, Bytes pass, Bytes letter);

        void after(Duration delay, Runnable action);

        void warn(String what);
    }

    /** While this server is a member, and has read its log. */
    private record Shift(PublicGroup group, int self, Signatures signatures) {}

    private final class Job {
        final long position;
        final Bytes content;
        final Hash digest;
        final List<Leg> legs;
        final Set<Leg> done = new HashSet<>();
        Optional<Bytes> share = Optional.empty();
        Optional<Signatures.Wanted> wanted = Optional.empty();

        Job(long position, Outgoing message) {
            this.position = position;
            this.content = message.content();
            this.digest = Dispatch.digest(atlas, content);
            this.legs = new ArrayList<>(message.legs());
        }

        Bytes share() {
            share = share.or(() -> Optional.of(host.endorse(digest)));
            return share.orElseThrow();
        }
    }

    private final Atlas atlas;
    private final Site site;
    private final Host host;
    private final List<Job> jobs = new ArrayList<>();
    private final Map<Hash, Bytes> passShares = new HashMap<>();
    private Optional<Shift> shift = Optional.empty();
    private Optional<Signatures.Wanted> pass = Optional.empty();

    public Courier(Atlas atlas, Site site, Host host) {
        this.atlas = atlas;
        this.site = site;
        this.host = host;
    }

    /** It works under the keys of this epoch, and hears of its peers anew. */
    public void start(PublicGroup group, int self) {
        stop();
        shift = Optional.of(new Shift(group, self, new Signatures(group, self, host)));
    }

    public void stop() {
        shift.ifPresent(now -> now.signatures().cancelAll());
        shift = Optional.empty();
        pass = Optional.empty();
        passShares.clear();
        for (Job job : jobs) {
            job.share = Optional.empty();
            job.wanted = Optional.empty();
        }
    }

    /** The site has come to this message by what its channel has before a position. An acknowledgement takes the place of the one before. */
    public void take(long position, Outgoing message) {
        for (Leg leg : message.legs()) {
            jobs.forEach(job ->
                    job.legs.removeIf(old -> old.site() == leg.site() && old.number() == 0 && leg.number() == 0));
        }
        jobs.add(new Job(position, message));
        prune();
    }

    /** For a peer with this key, once this server has reached the position that it names. */
    public Answer.Signed endorse(Key peer, Ask.Endorse ask) {
        long epoch = shift.map(now -> now.group().epoch().number()).orElse(0L);
        prune();
        return new Answer.Signed(
                ask.id(),
                epoch,
                shift.flatMap(now -> ask.digest().equals(Passes.digest(atlas, epoch, peer))
                        ? Optional.of(passShares.computeIfAbsent(ask.digest(), host::endorse))
                        : jobs.stream()
                                .filter(job -> job.digest.equals(ask.digest()))
                                .findFirst()
                                .map(Job::share)));
    }

    public void onAnswer(int peer, Answer answer) {
        shift.ifPresent(now -> now.signatures().onAnswer(peer, answer));
    }

    public void onUnlinked(int peer) {
        shift.ifPresent(now -> now.signatures().onUnlinked(peer));
    }

    /** Begins and sends what it can. */
    public void settle() {
        prune();
        shift.filter(now -> now.signatures().canSign()).ifPresent(this::work);
    }

    private void work(Shift now) {
        Set<Integer> heldUp = new HashSet<>();
        for (Job job : jobs) {
            for (Leg leg : job.legs) {
                if (leg.attempt() % now.group().spec().parties().size() != now.self() || job.done.contains(leg)) {
                    continue;
                }
                Optional<Bytes> shown = pass(now);
                job.wanted =
                        job.wanted.or(() -> Optional.of(now.signatures().want(job.position, job.digest, job::share)));
                Optional<Bytes> signature = job.wanted.flatMap(Signatures.Wanted::signature);
                if (shown.isPresent() && signature.isPresent() && !heldUp.contains(leg.site())) {
                    job.done.add(leg);
                    host.send(
                            leg.site(),
                            atlas.receiverOf(leg.site(), leg.attempt()),
                            shown.get(),
                            Dispatch.letter(job.content, signature.get()));
                } else if (leg.number() > 0) {
                    heldUp.add(leg.site());
                }
            }
        }
    }

    private Optional<Bytes> pass(Shift now) {
        long epoch = now.group().epoch().number();
        if (pass.isEmpty()) {
            Hash digest =
                    Passes.digest(atlas, epoch, Key.of(now.group().partyKeys().get(now.self())));
            pass = Optional.of(now.signatures().want(0, digest, () -> host.endorse(digest)));
        }
        return pass.flatMap(Signatures.Wanted::signature).map(signature -> Passes.encode(atlas, epoch, signature));
    }

    private void prune() {
        for (Job job : jobs) {
            job.legs.removeIf(leg -> leg.number() > 0 && !site.isUnderWay(leg));
            job.wanted.filter(wanted -> job.legs.isEmpty()).ifPresent(Signatures.Wanted::cancel);
        }
        jobs.removeIf(job -> job.legs.isEmpty());
    }
}
