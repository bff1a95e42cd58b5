package org.sintra.service.internal.driver;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.EvictingQueue;
import com.google.common.hash.HashCode;
import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.apache.logging.log4j.LogManager;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.link.Warnings;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.site.Atlas;
import org.sintra.service.internal.site.Courier;
import org.sintra.service.internal.tls.Dialer;
import org.sintra.service.internal.tls.Gateway;

/** A courier's connections: to its peers for their shares, and to one server of each site that it sends to. It is used on the replica's thread. */
final class Embassy implements Courier.Host {
    /** An honest peer answers only what it is asked. One that gets this far ahead of the replica is hung up on. */
    private static final int MAX_QUEUED_ANSWERS = 512;

    /** More than a link has under way. */
    private static final int MAX_WAITING_LETTERS = 32;

    private final NodeRuntime runtime;
    private final Gateway gateway;
    private final Realm realm;
    private final Atlas atlas;
    private final Map<Integer, Route> routes = new HashMap<>();
    private Optional<Peers> peers = Optional.empty();
    private Membership member;
    private @Nullable ReplicaThread thread;

    /** Used on the gateway's loop. */
    private final Warnings warnings = new Warnings(LogManager.getLogger(ReplicaDriver.class), System::nanoTime);

    Embassy(NodeRuntime runtime, Gateway gateway, Realm realm, Atlas atlas) {
        this.runtime = runtime;
        this.gateway = gateway;
        this.realm = realm;
        this.atlas = atlas;
        this.member = runtime.membership();
    }

    /** Puts the courier to work in the party's present epoch. */
    void open(Courier courier, ReplicaThread thread) {
        this.thread = thread;
        member = runtime.membership();
        courier.start(member.group(), member.self());
        peers = Optional.of(new Peers(
                gateway,
                new Realm(member.group(), realm.id().name()),
                party -> party != member.self()
                        && party < member.group().spec().parties().size(),
                thread,
                new Peers.Hearer(
                        MAX_QUEUED_ANSWERS,
                        answer -> answer instanceof Answer.Status || answer instanceof Answer.Signed,
                        courier::onAnswer,
                        courier::onUnlinked)));
    }

    void close() {
        peers.ifPresent(Peers::close);
        peers = Optional.empty();
        routes.values().forEach(Route::close);
        routes.clear();
    }

    @Override
    public Bytes endorse(Hash digest) {
        return member.signForSite(HashCode.fromBytes(digest.bytes().unwrap()));
    }

    @Override
    public void ask(int peer, Ask ask) {
        peers.orElseThrow().send(peer, ask);
    }

    @Override
    public void send(int site, int receiver, Bytes pass, Bytes letter) {
        Route old = routes.get(site);
        Route route = old != null && old.receiver == receiver ? old : new Route(site, receiver, pass);
        if (old != null && !old.equals(route)) {
            old.close();
        }
        routes.put(site, route);
        gateway.execute(() -> route.send(new Ask.Deliver(letter)));
    }

    @Override
    public void after(Duration delay, Runnable action) {
        requireNonNull(thread).after(delay, action::run);
    }

    @Override
    public void warn(String what) {
        Post.warn(realm, what);
    }

    /** Its letters wait on the gateway's loop until it is connected. */
    private final class Route implements Dialer.Listener {
        final int receiver;
        private final int site;
        private final Dialer dialer = new Dialer(gateway.loop(), realm, this);
        private final Queue<Ask> waiting = EvictingQueue.create(MAX_WAITING_LETTERS);
        private boolean isLinked;

        Route(int site, int receiver, Bytes pass) {
            this.site = site;
            this.receiver = receiver;
            gateway.execute(() -> dialer.startAbroad(gateway.credentials(), site, address(), pass));
        }

        void send(Ask letter) {
            waiting.add(letter);
            flush();
        }

        void close() {
            gateway.execute(dialer::close);
        }

        @Override
        public void onAnswer(int party, Answer answer) {
            isLinked = true;
            flush();
        }

        @Override
        public void onUnlinked(int party, String why) {
            isLinked = false;
            warnings.warn(
                    "site " + site,
                    "The replica of the " + realm + " cannot reach the site " + Printable.quoted(atlas.nameOf(site))
                            + " at " + Printable.of(address().toString()) + ": " + why);
        }

        private void flush() {
            while (isLinked && !waiting.isEmpty()) {
                dialer.send(site, waiting.remove());
            }
        }

        private HostAndPort address() {
            return atlas.groupOf(site).spec().parties().get(receiver).address();
        }
    }
}
