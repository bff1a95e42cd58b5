package org.sintra.testkit.internal.epoch;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.net.HostAndPort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.epoch.Parcel;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.Lineage;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Violation;

/** The clock, the network and the servers of one run, and what must hold among all of them. */
final class Site {
    final Random random;
    final Timeline timeline = new Timeline();
    final List<Server> servers = new ArrayList<>();
    final Multiset<Feat> feats = EnumMultiset.create(Feat.class);
    final List<ChannelId> channels;
    private final @Nullable Consumer<String> tracer;
    private final long meanDelayMicros;
    private final Map<Long, Hash> epochs = new HashMap<>();
    private final Map<Object, Object> agreed = new HashMap<>();
    private final Map<Hash, Bytes> dealings = new HashMap<>();
    private List<String> nextNames = List.of();

    Site(Random random, List<ChannelId> channels, @Nullable Consumer<String> tracer) {
        this.random = random;
        this.channels = channels;
        this.tracer = tracer;
        this.meanDelayMicros = (2 + random.nextInt(10)) * Timeline.MILLISECOND;
    }

    /** Mostly short, and now and then long enough to leave a party behind. */
    long delay() {
        return (long) (random.nextExponential() * meanDelayMicros * (random.nextInt(50) == 0 ? 20 : 1));
    }

    /** The parties that the group is moving to. */
    List<String> nextNames() {
        return nextNames;
    }

    void expect(List<String> names) {
        nextNames = names;
    }

    Optional<Server> at(HostAndPort address) {
        return servers.stream()
                .filter(server -> server.own.address().equals(address))
                .findFirst();
    }

    /** Carries a request and its answer, either of which is lost with its process. */
    void call(Server caller, HostAndPort address, Bytes request, Consumer<Optional<Bytes>> then) {
        timeline.after(delay(), () -> {
            Optional<Bytes> reply = at(address).flatMap(callee -> callee.answer(request, caller));
            timeline.after(delay(), () -> then.accept(random.nextInt(30) == 0 ? Optional.empty() : reply));
        });
    }

    void onStored(Server server, Lineage lineage) {
        Epoch epoch = lineage.latest();
        Violation.unless(
                epochs.computeIfAbsent(epoch.number(), unused -> epoch.hash()).equals(epoch.hash()),
                "agreement: %s has stored another epoch %s than the others",
                server,
                epoch.number());
    }

    void onDealt(Parcel part) {
        part.commitments().ifPresent(commitments -> dealings.put(part.sharing(), commitments));
    }

    /** The encoded commitments with this hash, once a part of that dealing has been sent. */
    Optional<Bytes> dealing(Hash sharing) {
        return Optional.ofNullable(dealings.get(sharing));
    }

    /** Everyone who says what is under this key must say the same. */
    void agree(Server server, Object key, Object value) {
        Object earlier = agreed.computeIfAbsent(key, unused -> value);
        Violation.unless(
                earlier.equals(value), "agreement: %s has %s for %s, where there was %s", server, value, key, earlier);
    }

    void trace(Supplier<String> line) {
        if (tracer != null) {
            tracer.accept(String.format(Locale.ROOT, "%9.3f %s", timeline.now() / 1e3, line.get()));
        }
    }
}
