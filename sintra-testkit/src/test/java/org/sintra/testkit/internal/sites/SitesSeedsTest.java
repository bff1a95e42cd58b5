package org.sintra.testkit.internal.sites;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.service.internal.site.SiteEvent;
import org.sintra.service.internal.site.SiteLimits;
import org.sintra.testkit.internal.run.Campaign;
import org.sintra.testkit.internal.service.Chronicle;
import org.sintra.testkit.internal.service.HashChain;
import org.sintra.testkit.internal.service.Operation;

class SitesSeedsTest {
    private static final int SEEDS = Boolean.getBoolean("sintra.long") ? 200 : 4;
    private static final int SPARE_SEEDS = 40;
    private static final List<SiteEvent> RARE = List.of(
            SiteEvent.LINK_REPLACED,
            SiteEvent.OUT_OF_TURN,
            SiteEvent.VIEW_CHANGED,
            SiteEvent.SLOT_INHERITED,
            SiteEvent.SNAPSHOT_IMPORTED);

    @Test
    @Timeout(value = 40, unit = TimeUnit.MINUTES)
    void noSeedBreaksAGuaranteeAndTheRarePathsAreTaken() throws InterruptedException {
        Set<Enum<?>> met = new HashSet<>();
        run(LongStream.range(0, SEEDS), met);
        // A change to the protocol can move a rare path to other seeds.
        for (int seed = SEEDS; seed < SEEDS + SPARE_SEEDS && !met.containsAll(RARE); seed += 2) {
            run(LongStream.of(seed, seed + 1), met);
        }
        assertThat(met).containsAll(RARE);
    }

    @Test
    void aLoneUpdateTakesThreeWideAreaDelaysAndCrossesToEachSiteOnce() {
        Trial.Figures figures = new Trial(4, 10, 1, Duration.ofSeconds(2)).onSites();

        assertThat(figures.meanMillis()).isBetween(150.0, 230.0);
        // A forwarding, four proposals and sixteen accepts, and some acknowledgements.
        assertThat(figures.messagesPerUpdate()).isBetween(20.0, 30.0);
    }

    @Test
    void localReadsSendNothingAbroadAndWorkInASiteThatIsCutOff() {
        Federation federation = new Federation(
                new Random(0),
                Collections.nCopies(3, new Federation.Shape(new Quorums(4, 1), PartySet.EMPTY)),
                10,
                null);
        federation.start(new Chronicle(HashChain.subject(8, 64), 64), SiteLimits.USUAL, true, world -> new LocalArea());
        federation.isolate(1, 1);
        List<Long> answered = new ArrayList<>();
        federation.services.get(1).keepCalling(Operation.Kind.STALE_QUERY, answered::add);

        assertThat(federation.runUntil(() -> answered.size() >= 20, 1_000_000)).isTrue();
        assertThat(federation.wideArea.messages).isZero();
    }

    private static void run(LongStream seeds, Set<Enum<?>> met) throws InterruptedException {
        Campaign.run(seeds.iterator(), seed -> SitesRun.run(seed, null), result -> {
            assertThat(result.violation())
                    .as("sintra simulate --sites --seed %s --trace", result.seed())
                    .isEmpty();
            met.addAll(result.feats());
            return true;
        });
    }
}
