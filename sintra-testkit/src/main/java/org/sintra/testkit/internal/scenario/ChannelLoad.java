package org.sintra.testkit.internal.scenario;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** What the applications do in a random run of a channel: send, now and then stop reading, and sometimes close it. */
final class ChannelLoad {
    private static final long SPAN = 400 * Timeline.MILLISECOND;

    /**
     * How many slots may pass a batch by that every correct party holds. A lane is under suspicion for 64 at most, and
     * an honest party wins each of the rest with a chance of a third or more.
     */
    private static final int MAX_STARVED_SLOTS = 150;

    private enum Shape {
        TRICKLE,
        /** One party sends more batches than its window holds. */
        MANY_BATCHES,
        /** One party sends more bytes than its window holds. */
        MANY_BYTES
    }

    private final World world;
    private final Random random;
    private final Shape shape;
    private final int heavySender;
    private final int closeChanceInTen;
    private final boolean hasSlowReaders;
    private final Map<Bytes, Ciphertext> outsiders = new HashMap<>();

    ChannelLoad(World world) {
        this.world = world;
        this.random = world.random();
        int roll = random.nextInt(world.parties() > 5 ? 100 : 25);
        this.shape =
                roll == 0 ? Shape.MANY_BATCHES : roll == 1 && world.parties() <= 5 ? Shape.MANY_BYTES : Shape.TRICKLE;
        this.heavySender = random.nextInt(world.parties());
        this.closeChanceInTen = world.pick(List.of(0, 0, 0, 3, 10));
        this.hasSlowReaders = random.nextInt(4) == 0;
    }

    void play(ChannelScenario scenario, ChannelUser user) {
        playPlain(user);
        if (scenario.eavesdropper().isPresent()) {
            submitForOutsiders(scenario, user);
        }
        if (!user.node().isHonest()) {
            keepSlotsBusy(scenario, user);
        }
    }

    /** What an application can do on any kind of channel. */
    void playPlain(ChannelUser user) {
        SimulatedNode node = user.node();
        int count = node.isHonest() ? random.nextInt((hasSlowReaders ? 60 : 24) / world.parties() + 1) : 4;
        for (int i = 0; i < count; i++) {
            Bytes payload = random.nextInt(20) == 0 ? Bytes.EMPTY : Scenario.payload(world, node + "." + i);
            node.after(random.nextLong(SPAN), () -> user.send(payload));
        }
        if (node.party() == heavySender) {
            sendHeavily(user);
        }
        if (hasSlowReaders && random.nextInt(3) == 0) {
            long from = random.nextLong(SPAN);
            node.after(from, () -> user.setPaused(true));
            node.after(from + 1 + random.nextLong(4 * SPAN), () -> user.setPaused(false));
        }
        if (random.nextInt(node.isHonest() ? 10 : 6) < (node.isHonest() ? closeChanceInTen : 1)) {
            node.after(SPAN / 2 + random.nextLong(SPAN), user::close);
        }
    }

    /** The parties draw from the same few ciphertexts, so there are repeats both within the window and beyond it. */
    private void submitForOutsiders(ChannelScenario scenario, ChannelUser user) {
        for (int left = random.nextInt(24 / world.parties()); left > 0; left--) {
            Bytes message = Bytes.utf8("outsider " + random.nextInt(2 * ChannelScenario.REMEMBERED_CIPHERTEXTS));
            user.node()
                    .after(
                            random.nextLong(SPAN),
                            () -> user.submit(message, outsiders.computeIfAbsent(message, scenario::encrypt)));
        }
    }

    private void sendHeavily(ChannelUser user) {
        int count = shape == Shape.MANY_BATCHES ? ChannelLimits.WINDOW_BATCHES + 40 : shape == Shape.MANY_BYTES ? 9 : 0;
        for (int i = 0; i < count; i++) {
            byte[] payload =
                    new byte[shape == Shape.MANY_BATCHES ? 4 : world.pick(List.of(300_000, Limits.MAX_PAYLOAD_BYTES))];
            System.arraycopy(Ints.toByteArray(random.nextInt()), 0, payload, 0, Integer.BYTES);
            user.node().after(10L * i, () -> user.send(Bytes.wrap(payload)));
        }
    }

    /** The decided tips of the correct parties' lanes beyond which every correct party holds a batch. */
    private List<Tip> starvedLanes(SimulatedNode observer) {
        List<SimulatedNode> correct = world.correctNodes();
        List<AtomicMachine> machines =
                correct.stream().flatMap(node -> node.channel().stream()).toList();
        List<Tip> starved = new ArrayList<>();
        if (machines.size() == correct.size() && observer.channel().isPresent()) {
            for (SimulatedNode owner : correct) {
                int lane = owner.party();
                Tip decided = observer.channel().get().state().tips().get(lane);
                if (machines.stream()
                        .allMatch(machine -> machine.held().get(lane).number() > decided.number())) {
                    starved.add(decided);
                }
            }
        }
        return starved;
    }

    /** Censorship can last only while there is something else to order, so a Byzantine party supplies that. */
    private void keepSlotsBusy(ChannelScenario scenario, ChannelUser user) {
        user.onDelivery(new Runnable() {
            final Multiset<Tip> slotsPassedBy = HashMultiset.create();
            int slots;

            @Override
            public void run() {
                List<Tip> starved = starvedLanes(user.node());
                for (Tip tip : starved) {
                    Violation.unless(
                            slotsPassedBy.add(tip, 1) < MAX_STARVED_SLOTS,
                            "fairness: a correct party's lane is stuck at %s",
                            tip);
                }
                if (!starved.isEmpty() || (scenario.hasUndelivered() && slots++ < 8)) {
                    user.send(Bytes.utf8(user.node() + " again"));
                }
            }
        });
    }
}
