package org.sintra.testkit.internal.sites;

import com.google.common.math.Stats;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.site.SiteLimits;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.ChannelUser;
import org.sintra.testkit.internal.service.Chronicle;
import org.sintra.testkit.internal.service.HashChain;
import org.sintra.testkit.internal.service.Operation;
import org.sintra.testkit.internal.service.Subject;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;
import org.sintra.testkit.internal.world.WorldSettings;

/**
 * The experiment of the paper on Steward: five sites, 50 ms apart, and clients that each send 200 bytes and wait for the answer.
 *
 * @param servers at each site; or for a flat channel, in all
 * @param clients in all. They are spread over the sites, beginning with the last, which does not lead
 */
public record Trial(int servers, double megabits, int clients, Duration length) {
    static final int SITES = 5;
    static final int UPDATE_BYTES = 200;

    /** Before this, connections are made and queues fill. */
    private static final long WARM_UP_MICROS = 1000 * Timeline.MILLISECOND;

    /** Messages and bytes are those on the wide area. */
    public record Figures(
            double updatesPerSecond, double meanMillis, double messagesPerUpdate, double bytesPerUpdate) {}

    public Figures onSites() {
        Federation federation = new Federation(
                new Random(0),
                Collections.nCopies(SITES, new Federation.Shape(quorums(), PartySet.EMPTY)),
                megabits,
                null);
        Subject chain = HashChain.subject(8, ServiceLimits.CHUNK_BYTES);
        byte[] update = new byte[UPDATE_BYTES - Integer.BYTES];
        Arrays.fill(update, (byte) 1);
        federation.start(
                new Chronicle(
                        new Subject(chain.machines(), random -> update, chain.queries(), chain.chunkBytes()),
                        ServiceLimits.SESSIONS_PER_CLIENT),
                SiteLimits.USUAL,
                true,
                world -> new LocalArea());
        List<Long> latencies = new ArrayList<>();
        for (int client = 0; client < clients; client++) {
            federation.services.get(SITES - 1 - client % SITES).keepCalling(Operation.Kind.COMMAND, latencies::add);
        }
        return measure(federation.timeline, federation.wideArea, latencies);
    }

    /** One atomic channel, whose parties are spread over the sites and send for the clients. No leader fails, so the hedge delay is the longest. */
    public Figures onAFlatChannel() {
        Timeline timeline = new Timeline();
        WideArea wideArea = new WideArea(timeline, SITES, megabits);
        World world = new World(
                DealtKeys.GROUP_NAME,
                new Random(0),
                timeline,
                quorums(),
                WorldSettings.USUAL.withHedgeDelay(Duration.ofSeconds(2)),
                PartySet.EMPTY,
                null);
        List<Long> latencies = new ArrayList<>();
        ChannelScenario channel = new ChannelScenario(
                world,
                "flat",
                new ChannelSettings(true, ChannelScenario.AMPLE_RETENTION_BYTES),
                () -> 0,
                (scenario, user) -> keepSending(user, latencies));
        world.start(channel::start, new LocalArea() {
            @Override
            public long delay(Transfer transfer) {
                int from = transfer.from().party() % SITES;
                int to = transfer.to().party() % SITES;
                return from == to
                        ? super.delay(transfer)
                        : wideArea.send(from, to, transfer.packet().size());
            }
        });
        return measure(timeline, wideArea, latencies);
    }

    private void keepSending(ChannelUser user, List<Long> latencies) {
        Timeline timeline = user.node().world().timeline();
        int party = user.node().party();
        long own = IntStream.range(0, clients)
                .filter(client -> client % servers == party)
                .count();
        List<Long> sentAt = new ArrayList<>();
        Runnable send = () -> {
            user.send(Bytes.wrap(ByteBuffer.allocate(UPDATE_BYTES)
                    .putInt(party)
                    .putInt(sentAt.size())
                    .array()));
            sentAt.add(timeline.now());
        };
        LongStream.range(0, own).forEach(client -> send.run());
        user.onDelivery(() -> {
            while (sentAt.size() - own < user.ordered()) {
                latencies.add(timeline.now() - sentAt.get((int) (sentAt.size() - own)));
                send.run();
            }
        });
    }

    /** It starts once every client could have had an answer, so that no first request counts. */
    private Figures measure(Timeline timeline, WideArea wideArea, List<Long> latencies) {
        while (timeline.now() < WARM_UP_MICROS || latencies.size() < clients) {
            Violation.unless(timeline.step(), "progress: nothing is ordered");
        }
        long start = timeline.now();
        latencies.clear();
        wideArea.messages = 0;
        wideArea.bytes = 0;
        while (timeline.now() - start < TimeUnit.MICROSECONDS.convert(length)) {
            Violation.unless(timeline.step(), "progress: ordering has stopped");
        }
        double updates = latencies.size();
        return new Figures(
                updates * 1e6 / (timeline.now() - start),
                Stats.meanOf(latencies) / Timeline.MILLISECOND,
                wideArea.messages / updates,
                wideArea.bytes / updates);
    }

    private Quorums quorums() {
        return new Quorums(servers, Quorums.mostFaults(servers));
    }
}
