package org.sintra.service.internal.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.service.internal.protocol.Realm;

/** Sites alone, with no servers or signatures, so that many seeds are quick. The network loses, repeats and reorders, and clocks tick at random. */
class SiteTest {
    private static final int MOST_SITES = 5;
    private static final List<PublicGroup> GROUPS = IntStream.range(0, MOST_SITES)
            .mapToObj(site -> Dealer.deal(GroupSpec.loopback("site " + site, List.of(1)), new SecureRandom())
                    .get(0)
                    .group())
            .toList();

    private record Flight(int to, Bytes content) {}

    private final Set<SiteEvent> events = EnumSet.noneOf(SiteEvent.class);

    @Test
    void allSitesExecuteEveryUpdateOnceAndInOneOrder() throws Exception {
        for (int seed = 0; seed < Integer.getInteger("sintra.seeds", 600); seed++) {
            new Run(seed).play();
        }
        assertThat(events).contains(SiteEvent.values());
    }

    @Test
    void onlyAMajorityThatHasTimedOutChangesTheViewAndEachChangeWaitsLonger() throws Exception {
        Run run = new Run(0, 5);
        run.cutOff.addAll(List.of(0, 1));
        run.members.get(4).submit();
        List<Integer> changesAt = new ArrayList<>();
        for (int ticks = 1; run.order.isEmpty(); ticks++) {
            int leader = run.members.get(4).site.leader();
            run.calmTick();
            if (run.members.get(4).site.leader() != leader) {
                changesAt.add(ticks);
            }
        }
        // First the site with the update times out, and then those that hear its complaint. In the next view all wait,
        // twice as long.
        assertThat(changesAt).containsExactly(2 * SiteLimits.FIRST_VIEW_TICKS, 4 * SiteLimits.FIRST_VIEW_TICKS);
    }

    @Test
    void aPromiseForAnEarlierViewOfTheSameLeaderDoesNotCount() throws Exception {
        Run run = new Run(0, 3);
        Site site = run.members.get(1).site;
        site.receive(firstLetter(0, 4, new Body.Status()));
        site.receive(firstLetter(2, 1, new Body.Promise()));
        assertThat(run.flights).isNotEmpty();
        for (Flight flight : run.flights) {
            Dispatch sent = Decoder.decode(flight.content(), in -> Dispatch.read(in, 3));
            assertThat(sent.progress().leads()).isFalse();
        }
    }

    private static Dispatch firstLetter(int from, long view, Body body) {
        List<Dispatch.Stamp> stamps = Collections.nCopies(3, new Dispatch.Stamp(1, true, 0));
        return new Dispatch(from, new Progress(view, false, 0, 0, 0, 0), false, stamps, body);
    }

    private final class Run {
        final int seed;
        final Random random;
        final SiteLimits limits;
        final List<Member> members = new ArrayList<>();
        final List<Flight> flights = new ArrayList<>();
        final List<String> order = new ArrayList<>();
        final Set<Integer> cutOff = new HashSet<>();

        Run(int seed) throws IOException {
            this(seed, 2 + seed % (MOST_SITES - 1));
        }

        Run(int seed, int sites) throws IOException {
            this.seed = seed;
            this.random = new Random(31L * seed * seed + seed);
            this.limits = new SiteLimits(random.nextBoolean() ? 50 : 400, random.nextBoolean() ? 300 : 1 << 20);
            Map<String, PublicGroup> groups =
                    IntStream.range(0, sites).boxed().collect(Collectors.toMap(String::valueOf, GROUPS::get));
            for (int site = 0; site < sites; site++) {
                Realm realm = new Realm(GROUPS.get(site), "service");
                Atlas atlas = new Atlas(groups, realm);
                members.add(new Member(atlas, SiteFolder.claim(new MemoryDisk(), realm, atlas)));
            }
        }

        void play() throws Exception {
            int ticksInAHundred = 10 + random.nextInt(50);
            for (int step = 0; step < 3000; step++) {
                Member member = members.get(random.nextInt(members.size()));
                if (random.nextInt(100) < ticksInAHundred) {
                    member.site.tick();
                } else if (random.nextInt(25) == 0) {
                    member.submit();
                } else if (random.nextInt(80) == 0 && !cutOff.remove(member.atlas.self())) {
                    cutOff.add(member.atlas.self());
                } else if (random.nextInt(150) == 0) {
                    member.restore();
                } else if (!flights.isEmpty()) {
                    int index = random.nextInt(12) == 0 ? random.nextInt(flights.size()) : 0;
                    deliver(random.nextInt(30) == 0 ? flights.get(index) : flights.remove(index));
                }
            }
            // A minority may stay away for good.
            cutOff.retainAll(seed % 3 == 0 && members.size() > 2 ? Set.of(random.nextInt(members.size())) : Set.of());
            List<Member> survivors = members.stream()
                    .filter(member -> !cutOff.contains(member.atlas.self()))
                    .toList();
            for (int ticks = 0;
                    survivors.stream()
                                    .anyMatch(member -> cutOff.isEmpty() ? member.site.isWaiting() : member.isBehind())
                            || !flights.isEmpty();
                    ticks++) {
                assertThat(ticks).as("the ticks of seed %s", seed).isLessThan(20_000);
                calmTick();
            }
            assertThat(survivors).as("seed %s", seed).noneMatch(Member::isBehind);
        }

        void calmTick() throws Exception {
            for (Member member : members) {
                if (member.site.isWaiting()) {
                    member.site.tick();
                }
            }
            while (!flights.isEmpty()) {
                deliver(flights.remove(0));
            }
        }

        void deliver(Flight flight) throws Exception {
            Dispatch dispatch = Decoder.decode(flight.content(), in -> Dispatch.read(in, members.size()));
            if (!cutOff.contains(flight.to()) && !cutOff.contains(dispatch.from())) {
                Site site = members.get(flight.to()).site;
                // A server orders only news, but a faulty one orders anything.
                if (site.isNews(dispatch) || seed % 2 == 0) {
                    site.receive(dispatch);
                }
            }
        }

        private final class Member implements Site.Host {
            final Atlas atlas;
            final SiteFolder folder;
            final List<String> executed = new ArrayList<>();
            Site site;
            int submitted;

            Member(Atlas atlas, SiteFolder folder) {
                this.atlas = atlas;
                this.folder = folder;
                this.site = new Site(atlas, limits, folder, this);
            }

            void submit() throws IOException {
                site.submit(Bytes.utf8(String.valueOf(submitted++)));
            }

            boolean isBehind() {
                return executed.size() < order.size() || countOf(atlas.self()) < submitted;
            }

            void restore() throws IOException {
                byte[] snapshot = snapshot();
                site = new Site(atlas, limits, folder, this);
                site.read(new ByteArrayInputStream(snapshot));
                assertThat(snapshot()).isEqualTo(snapshot);
            }

            @Override
            public void execute(int origin, Bytes payload) {
                String update = origin + ":" + new String(payload.unwrap(), UTF_8);
                assertThat(update).as("seed %s", seed).isEqualTo(origin + ":" + countOf(origin));
                if (executed.size() == order.size()) {
                    order.add(update);
                }
                assertThat(update).as("seed %s", seed).isEqualTo(order.get(executed.size()));
                executed.add(update);
            }

            @Override
            public void writeShared(OutputStream out) throws IOException {
                out.write(String.join("\n", executed).getBytes(UTF_8));
            }

            @Override
            public void readShared(InputStream in) throws IOException {
                executed.clear();
                new String(in.readAllBytes(), UTF_8).lines().forEach(executed::add);
                assertThat(executed).as("seed %s", seed).isEqualTo(order.subList(0, executed.size()));
            }

            @Override
            public void send(Outgoing message) {
                message.legs().forEach(leg -> flights.add(new Flight(leg.site(), message.content())));
            }

            @Override
            public void note(SiteEvent event) {
                events.add(event);
            }

            private long countOf(int origin) {
                return executed.stream()
                        .filter(update -> update.charAt(0) == '0' + origin)
                        .count();
            }

            private byte[] snapshot() throws IOException {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                site.write(out);
                return out.toByteArray();
            }
        }
    }
}
