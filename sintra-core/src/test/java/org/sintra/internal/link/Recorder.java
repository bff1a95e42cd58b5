package org.sintra.internal.link;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Parts;
import org.sintra.internal.wire.Traffic;

/** A listener that keeps all it hears, and notes what the contract of {@link Network} forbids. */
final class Recorder implements Network.Listener {
    final List<String> changes = new ArrayList<>();
    final List<String> breaches = new ArrayList<>();
    final List<Link> writable = new ArrayList<>();
    final List<Duration> roundTrips = new ArrayList<>();
    final Set<Link> up = new HashSet<>();
    private final Map<Link, List<Bytes>> packets = new HashMap<>();

    /** While set, any call is a breach. */
    boolean forbidden;

    Runnable afterEachCall = () -> {};

    List<Bytes> packets(Link link) {
        return packets.computeIfAbsent(link, key -> new ArrayList<>());
    }

    @Override
    public void linkUp(Link link) {
        changes.add("up " + link.peer() + " " + link.traffic());
        check(up.add(link), "linkUp");
    }

    @Override
    public void linkDown(Link link) {
        changes.add("down " + link.peer() + " " + link.traffic());
        check(up.remove(link), "linkDown");
    }

    @Override
    public void writable(Link link) {
        writable.add(link);
        check(up.contains(link), "writable");
    }

    @Override
    public void received(Link link, Parts packet) {
        packets(link).add(packet.joined());
        check(up.contains(link), "received");
    }

    @Override
    public void roundTrip(int peer, Duration time) {
        roundTrips.add(time);
        check(up.contains(new Link(peer, Traffic.VOTES)), "roundTrip");
    }

    private void check(boolean inOrder, String call) {
        if (forbidden || !inOrder) {
            breaches.add(call + " after " + changes);
        }
        afterEachCall.run();
    }
}
