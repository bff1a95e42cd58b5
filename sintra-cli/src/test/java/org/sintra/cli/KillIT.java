package org.sintra.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupSpec;

class KillIT {
    private static final int KILLS = Form.pick(3, 100);
    private static final Load LOAD = new Load(200, 50);

    /** Longer than a process takes to start, so that kills also fall into its recovery. */
    private static final int MAX_START_MILLIS = 3000;

    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    private final Random random = new Random(Form.SEED);

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void noDeliveredLineIsLostChangedOrRepeated() throws Exception {
        GroupSpec keepsAll = GroupSpec.loopback("test", FreePorts.pick(4)).withRetentionBytes(1L << 40);
        LoadedGroup group = new LoadedGroup(shell, DealtGroup.of(keepsAll, dir), LOAD);
        group.startAll(0);
        group.awaitAllAtWork();

        for (int kill = 1; kill <= KILLS; kill++) {
            List<Integer> victims = (KILLS - kill) % 3 == 0 ? LoadedGroup.ALL : List.of(random.nextInt(4));
            if (random.nextInt(4) == 0) {
                group.party(victims.get(0)).process.waitFor(random.nextInt(MAX_START_MILLIS), TimeUnit.MILLISECONDS);
            } else {
                group.awaitAllAtWork();
                group.awaitOrdered(group.ordered() + random.nextInt(1000));
            }
            group.kill(victims);
            for (int victim : victims) {
                int replayed = random.nextInt(2000);
                // In the end every party prints all again, so a line that one of them has lost would be missed.
                group.start(victim, kill == KILLS ? 0 : Math.max(0, group.ordered() - replayed));
            }
        }
        group.finish();
        System.out.printf("seed %s: %s kills, %s lines%n", Form.SEED, KILLS, group.ordered());
    }
}
