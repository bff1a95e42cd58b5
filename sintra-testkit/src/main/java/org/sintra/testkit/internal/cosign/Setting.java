package org.sintra.testkit.internal.cosign;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.testkit.internal.run.Plan;

/**
 * All that decides a run. Witness 0 is the root.
 *
 * @param jitterMicros the most that is added to a packet's 2.5 ms
 * @param timerScale stretches every timer of the protocol
 */
public record Setting(
        long seed, List<Conduct> conducts, int threshold, int statementBytes, int jitterMicros, double timerScale) {
    /** Up to 60 witnesses, whose honest ones are just enough to sign or to refuse. */
    public static Setting of(long seed) {
        Random random = Plan.randomFor(seed, "cosign");
        int size = 1 + random.nextInt(60);
        int threshold = 1 + random.nextInt(size);
        boolean isRefused = random.nextInt(4) == 0;
        List<Conduct> others = new ArrayList<>();
        while (others.size() < (isRefused ? size - threshold : threshold - 1)) {
            others.add(isRefused ? Conduct.REFUSES : random.nextInt(8) == 0 ? Conduct.RESTARTS : Conduct.ACCEPTS);
        }
        List<Conduct> all = List.of(Conduct.values());
        List<Conduct> few = Stream.generate(() -> all.get(random.nextInt(all.size())))
                .limit(1 + random.nextInt(4))
                .toList();
        while (others.size() < size - 1) {
            others.add(few.get(random.nextInt(few.size())));
        }
        Collections.shuffle(others, random);
        others.add(0, isRefused ? Conduct.REFUSES : Conduct.ACCEPTS);
        return new Setting(
                seed,
                others,
                threshold,
                random.nextInt(8) == 0 ? 0 : 1 << random.nextInt(20),
                1 << random.nextInt(21),
                Math.pow(10, random.nextInt(5) - 2));
    }

    /** An even network, on which so many witnesses, drawn from the seed, fail in one way. The threshold is the default. */
    public static Setting even(long seed, int witnesses, int failed, Conduct failure, int statementBytes) {
        List<Conduct> others = new ArrayList<>(Collections.nCopies(witnesses - 1 - failed, Conduct.ACCEPTS));
        others.addAll(Collections.nCopies(failed, failure));
        Collections.shuffle(others, Plan.randomFor(seed, "cosign"));
        others.add(0, Conduct.ACCEPTS);
        return new Setting(seed, others, Members.quorumOf(witnesses), statementBytes, 0, 1);
    }
}
