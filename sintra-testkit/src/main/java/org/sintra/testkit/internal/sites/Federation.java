package org.sintra.testkit.internal.sites;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.site.Atlas;
import org.sintra.service.internal.site.SiteEvent;
import org.sintra.service.internal.site.SiteLimits;
import org.sintra.testkit.internal.service.Chronicle;
import org.sintra.testkit.internal.service.Frontier;
import org.sintra.testkit.internal.service.ServiceScenario;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;
import org.sintra.testkit.internal.world.WorldSettings;

/** The sites of one run, each a {@link World} of its own, on one clock. */
final class Federation {
    private static final String SERVICE = "service";

    final Timeline timeline = new Timeline();
    final WideArea wideArea;
    final List<World> worlds = new ArrayList<>();
    final List<ServiceScenario> services = new ArrayList<>();
    final Multiset<Enum<?>> feats = HashMultiset.create();

    /** How many partitions cut the way from one site to another. */
    private final int[][] cuts;

    /** One site's servers, and those of them that are Byzantine. */
    record Shape(Quorums quorums, PartySet byzantine) {}

    Federation(Random random, List<Shape> shapes, double megabits, @Nullable Consumer<String> tracer) {
        this.wideArea = new WideArea(timeline, shapes.size(), megabits);
        this.cuts = new int[shapes.size()][shapes.size()];
        for (Shape shape : shapes) {
            String name = nameOf(worlds.size());
            worlds.add(new World(
                    DealtKeys.SITE_PREFIX + name,
                    random,
                    timeline,
                    shape.quorums(),
                    WorldSettings.USUAL,
                    shape.byzantine(),
                    tracer == null ? null : line -> tracer.accept(name + line)));
        }
    }

    /** Starts every server, under the schedule for its site. */
    void start(Chronicle chronicle, SiteLimits limits, boolean isCalm, Function<World, Schedule> schedules) {
        Map<String, PublicGroup> groups = IntStream.range(0, worlds.size())
                .boxed()
                .collect(Collectors.toMap(
                        Federation::nameOf, site -> membersOf(site).get(0).group()));
        for (World world : worlds) {
            Realm realm = new Realm(membersOf(services.size()).get(0).group(), SERVICE);
            ServiceScenario service =
                    new ServiceScenario(world, realm, chronicle, new Border(new Atlas(groups, realm), limits, isCalm));
            services.add(service);
            world.start(service::start, schedules.apply(world));
        }
    }

    /** Cuts one direction from now on, or with −1 mends it. */
    void cut(int from, int to, int change) {
        cuts[from][to] += change;
    }

    void isolate(int site, int change) {
        for (int other = 0; other < worlds.size(); other++) {
            cut(site, other, change);
            cut(other, site, change);
        }
    }

    /** Returns false if the time is up first, or nothing is left to happen. It looks at the condition every 10 ms. */
    boolean runUntil(BooleanSupplier condition, long micros) {
        long end = timeline.now() + micros;
        while (!condition.getAsBoolean()) {
            long look = timeline.now() + 10 * Timeline.MILLISECOND;
            while (timeline.now() < look) {
                if (timeline.now() > end || !timeline.step()) {
                    return condition.getAsBoolean();
                }
            }
        }
        return true;
    }

    private List<Membership> membersOf(int site) {
        return DealtKeys.of(
                DealtKeys.SITE_PREFIX + nameOf(site), worlds.get(site).quorums());
    }

    private static String nameOf(int site) {
        return Character.toString('A' + site);
    }

    private final class Border implements Frontier {
        private final Atlas atlas;
        private final SiteLimits limits;
        private final boolean isCalm;

        Border(Atlas atlas, SiteLimits limits, boolean isCalm) {
            this.atlas = atlas;
            this.limits = limits;
            this.isCalm = isCalm;
        }

        @Override
        public Atlas atlas() {
            return atlas;
        }

        @Override
        public SiteLimits limits() {
            return limits;
        }

        @Override
        public boolean isCalm() {
            return isCalm;
        }

        @Override
        public void carry(int site, int bytes, Consumer<ServiceScenario> arrival) {
            timeline.after(wideArea.send(atlas.self(), site, bytes), () -> {
                if (cuts[atlas.self()][site] == 0) {
                    arrival.accept(services.get(site));
                }
            });
        }

        @Override
        public void note(SiteEvent event) {
            feats.add(event);
        }
    }
}
