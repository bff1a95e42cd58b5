package org.sintra.testkit.internal.run;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Longs;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.adversary.Restarts;
import org.sintra.testkit.internal.schedule.Schedules;
import org.sintra.testkit.internal.world.WorldSettings;

/**
 * All that decides a run.
 *
 * @param seed the source of every choice that the rest leaves open
 * @param faulty what each faulty party does
 */
public record Plan(
        long seed,
        Quorums quorums,
        Workload workload,
        Schedules schedule,
        WorldSettings settings,
        SortedMap<Integer, Misbehaviour> faulty,
        Restarts restarts) {
    /** The seeds from this one on run services, and those below it the protocols alone. */
    public static final long FIRST_SERVICE_SEED = 1_000_000_000;

    /** A plan without restarts. */
    public Plan(
            long seed,
            Quorums quorums,
            Workload workload,
            Schedules schedule,
            WorldSettings settings,
            SortedMap<Integer, Misbehaviour> faulty) {
        this(seed, quorums, workload, schedule, settings, faulty, Restarts.NONE);
    }

    public Plan {
        checkArgument(faulty.size() <= quorums.faults(), "more than t parties are faulty");
    }

    /** The plan that a seed stands for. Channels come up more often than the rest, since they contain the rest. */
    public static Plan of(long seed) {
        Random random = randomFor(seed, "plan");
        if (seed >= FIRST_SERVICE_SEED) {
            int parties = pick(random, List.of(4, 4, 4, 4, 4, 5, 5, 7));
            // Decryption is slow, so secure services have the smallest group.
            return draw(
                    seed,
                    random,
                    parties,
                    parties == 4 && random.nextInt(4) == 0 ? Workload.SECURE_SERVICE : Workload.SERVICE);
        }
        int parties = pick(random, List.of(4, 4, 4, 5, 5, 7, 7, 10));
        return draw(
                seed,
                random,
                parties,
                random.nextInt(4) == 0 ? Workload.ATOMIC_CHANNEL : pick(random, Workload.protocols()));
    }

    /** A plan for a service of four parties, of which the seed decides all else. */
    public static Plan ofSmallService(long seed) {
        return draw(seed, randomFor(seed, "plan"), 4, Workload.SERVICE).withRsa(false);
    }

    private static Plan draw(long seed, Random random, int parties, Workload workload) {
        Schedules schedule = pick(random, List.of(Schedules.values()));
        List<Misbehaviour> telling =
                Arrays.stream(Misbehaviour.values()).filter(workload::isOpenTo).toList();
        int roll = random.nextInt(16);
        List<Misbehaviour> ways = roll == 0 ? List.of() : roll < 5 ? telling : List.of(pick(random, telling));
        boolean steers = schedule == Schedules.COIN_WATCHER && random.nextBoolean();
        return of(seed, parties, workload, schedule, steers ? List.of(Misbehaviour.COIN_STEERING) : ways)
                .with(pick(
                        random,
                        List.of(
                                Restarts.NONE,
                                Restarts.NONE,
                                Restarts.NONE,
                                Restarts.ONE_BY_ONE,
                                Restarts.ALL_AT_ONCE)))
                .withRsa(random.nextInt(16) == 0);
    }

    public Plan withRsa(boolean isRsa) {
        return new Plan(seed, quorums, workload, schedule, settings.withRsa(isRsa), faulty, restarts);
    }

    public Plan with(Restarts otherRestarts) {
        return new Plan(seed, quorums, workload, schedule, settings, faulty, otherRestarts);
    }

    /** A plan with random limits, in which t random parties misbehave in ways drawn from the list, or none if it is empty. */
    public static Plan of(long seed, int parties, Workload workload, Schedules schedule, List<Misbehaviour> ways) {
        Random random = randomFor(seed, "faults");
        Quorums quorums = new Quorums(parties, Quorums.mostFaults(parties));
        SortedMap<Integer, Misbehaviour> faulty = new TreeMap<>();
        while (!ways.isEmpty() && faulty.size() < quorums.faults()) {
            faulty.put(random.nextInt(parties), pick(random, ways));
        }
        WorldSettings usual = WorldSettings.USUAL;
        WorldSettings settings = new WorldSettings(
                pick(random, List.of(1L, 2048L, usual.pipeBytes(), usual.pipeBytes())),
                pick(random, List.of(0L, 8192L, usual.earlyBytes(), usual.earlyBytes())),
                pick(
                        random,
                        List.of(Duration.ZERO, Duration.ofMillis(15), usual.hedgeDelay(), Duration.ofMillis(300))));
        return new Plan(seed, quorums, workload, schedule, settings, faulty);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "seed %d: %s, n = %d, t = %d, schedule %s, faulty %s, restarts %s, hedge delay %d ms, buffers of %d and %d bytes%s",
                seed,
                workload,
                quorums.parties(),
                quorums.faults(),
                schedule,
                faulty,
                restarts,
                settings.hedgeDelay().toMillis(),
                settings.pipeBytes(),
                settings.earlyBytes(),
                settings.isRsa() ? ", RSA certificates" : "");
    }

    /** {@link Random} is the same on every JDK, but starts out alike for seeds that are close, so the seed is hashed. */
    public static Random randomFor(long seed, String purpose) {
        return new Random(Longs.fromByteArray(
                Hash.of(Bytes.utf8(purpose + " " + seed)).bytes().unwrap()));
    }

    private static <T> T pick(Random random, List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
