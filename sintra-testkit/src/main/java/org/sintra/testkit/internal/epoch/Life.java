package org.sintra.testkit.internal.epoch;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.standin.ChannelStandIns;
import org.sintra.internal.epoch.Party;
import org.sintra.internal.epoch.Surroundings;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.machine.Event;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.net.Packet;
import org.sintra.internal.runtime.Observer;
import org.sintra.internal.runtime.Scheduler;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Parts;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Violation;

/** A server's process, from one start to its death: its party, with the threads, the clock and the links as that sees them. */
final class Life implements Surroundings, Scheduler, Network, Observer {
    private static final Duration HEDGE_DELAY = Duration.ofMillis(80);

    /** The power fails during a write. */
    static final class Death extends IOException {
        private static final long serialVersionUID = 1;
    }

    /** One direction of a link. It is gone when either end has another. */
    private static final class Wire {
        final Life to;
        final Link there;
        long lastArrival;

        Wire(Life to, Link there) {
            this.to = to;
            this.there = there;
        }
    }

    private final Server server;
    private final Site site;
    private final Party party;
    private final Map<Link, Wire> wires = new LinkedHashMap<>();
    private @Nullable Membership member;
    private Network.@Nullable Listener listener;
    private boolean hasEnded;

    Life(Server server, Site site) {
        this.server = server;
        this.site = site;
        try {
            this.party = new Party(
                    server.group(),
                    server.secrets(),
                    server.own,
                    server,
                    Journal.on(server.disk, site.random, Optional.empty()),
                    channel -> new ChannelStandIns().blueprint(channel, true, User.RETENTION_BYTES),
                    this);
        } catch (IOException e) {
            throw new Violation("recovery: " + server + " cannot start", e);
        }
    }

    Party party() {
        return party;
    }

    /** In the epoch that it runs in. */
    PublicGroup group() {
        return requireNonNull(member).group();
    }

    void start() {
        party.start();
    }

    void end() {
        hasEnded = true;
        party.instances().ifPresent(instances -> instances.engine().stop());
        cutLinks();
    }

    @Override
    public Scheduler scheduler() {
        return this;
    }

    @Override
    public Network network() {
        return this;
    }

    @Override
    public Observer observer() {
        return this;
    }

    @Override
    public void onKeeper(Duration delay, Runnable task) {
        after(delay, task);
    }

    @Override
    public long nowMillis() {
        return 1 + site.timeline.now() / Timeline.MILLISECOND;
    }

    @Override
    public Seed newSeed() {
        return Seed.draw(site.random);
    }

    @Override
    public void call(HostAndPort address, Bytes request, Consumer<Optional<Bytes>> then) {
        site.call(server, address, request, then);
    }

    @Override
    public void relink(Membership next, Network.Listener nextListener) {
        cutLinks();
        boolean isFirst = member == null;
        member = next;
        listener = nextListener;
        site.servers.forEach(other -> other.life().ifPresent(peer -> later(site.delay(), () -> linkWith(peer))));
        if (isFirst) {
            server.users.forEach(user -> later(
                    site.random.nextInt(4) == 0 ? site.random.nextInt(1000) * Timeline.MILLISECOND : 0,
                    () -> user.open(this)));
        }
    }

    @Override
    public void onFollowed(PublicGroup latest) {
        site.trace(() -> server + " learns of epoch " + latest.epoch().number());
    }

    @Override
    public void warn(String what) {
        site.trace(() -> server + " warns: " + what);
    }

    @Override
    public void soon(Runnable task) {
        later(0, task);
    }

    @Override
    public void after(Duration delay, Runnable task) {
        later(TimeUnit.MICROSECONDS.convert(delay), task);
    }

    @Override
    public void offload(Work work) {
        later(site.delay() / 4, () -> perform(work).run());
    }

    @Override
    public void persist(Work work) {
        later(site.delay() / 8, () -> later(site.delay() / 8, perform(work)));
    }

    @Override
    public Duration hedgeDelay(Duration roundTrip) {
        return HEDGE_DELAY;
    }

    @Override
    public boolean isWritable(Link link) {
        return wires.containsKey(link);
    }

    @Override
    public void send(Link link, Packet packet) {
        Wire wire = wires.get(link);
        if (wire != null) {
            wire.lastArrival = Math.max(wire.lastArrival, site.timeline.now() + site.delay());
            wire.to.later(wire.lastArrival - site.timeline.now(), () -> {
                if (wire.equals(wires.get(link))) {
                    requireNonNull(wire.to.listener).received(wire.there, Parts.of(packet.bytes()));
                }
            });
        }
    }

    @Override
    public void flush() {}

    @Override
    public void fault(int accused, String what) {
        Server culprit =
                site.at(group().spec().parties().get(accused).address()).orElseThrow();
        site.trace(() -> server + " reports " + culprit + " " + what);
        Violation.unless(!culprit.isHonest(), "blame: %s reports the honest %s: %s", server, culprit, what);
        site.feats.add(Feat.BAD_PART_REPORTED);
    }

    @Override
    public void event(Event event) {}

    @Override
    public void crashed(Throwable cause) {
        throw cause instanceof Violation violation
                ? violation
                : new Violation("robustness: " + server + " has stopped: " + cause, cause);
    }

    private void later(long micros, Runnable action) {
        site.timeline.after(micros, () -> {
            try {
                if (!hasEnded) {
                    action.run();
                }
            } catch (RuntimeException e) {
                if (e.getCause() instanceof Death) {
                    server.restartSoon();
                } else {
                    crashed(e);
                }
            }
        });
    }

    private Runnable perform(Work work) {
        try {
            return work.run();
        } catch (IOException e) {
            return () -> crashed(e);
        }
    }

    private void linkWith(Life peer) {
        Membership own = member;
        Membership other = peer.member;
        if (own == null
                || other == null
                || peer.hasEnded
                || equals(peer)
                || own.hasLeft()
                || other.hasLeft()
                || !own.group().fingerprint().equals(other.group().fingerprint())) {
            return;
        }
        Violation.unless(
                own.linkKey(other.self()).equals(other.linkKey(own.self())),
                "links: %s and %s have different keys",
                server,
                peer.server);
        for (Traffic traffic : Traffic.values()) {
            Link here = new Link(other.self(), traffic);
            Link there = new Link(own.self(), traffic);
            if (wires.putIfAbsent(here, new Wire(peer, there)) == null) {
                peer.wires.put(there, new Wire(this, here));
                requireNonNull(listener).linkUp(here);
                requireNonNull(peer.listener).linkUp(there);
            }
        }
    }

    private void cutLinks() {
        for (Wire wire : wires.values()) {
            wire.to.wires.remove(wire.there);
            requireNonNull(wire.to.listener).linkDown(wire.there);
        }
        wires.clear();
    }
}
