package org.sintra.testkit.internal.cosign;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.tree.Call;
import org.sintra.cosign.internal.tree.Round;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.internal.run.Tale;
import org.sintra.testkit.internal.world.Violation;

/**
 * One collection. It checks that it ends, with a signature if enough honest witnesses accept and with a refusal if enough refuse; that the signature
 * verifies; that it names nobody who has not cast that vote; that no honest witness is blamed; and that the root leaves no line open.
 */
public final class CosignRun {
    private static final int MAX_EVENTS = 2_000_000;
    private static final int RESTART_SPAN_MICROS = 100_000;

    /** What a run has met, beside each {@link Conduct}. */
    public enum Ending {
        SIGNED,
        REFUSED
    }

    /** The time is that until the root had its result, and the bytes are those that it had sent by then. */
    public record Result(long seed, Optional<Violation> violation, Multiset<Enum<?>> feats, long micros, long rootBytes)
            implements Tale {}

    private final Field world;
    private final SimulatedWitness root;
    private final Bytes statement;
    private Optional<Round.Standing> end = Optional.empty();

    private CosignRun(Setting setting, @Nullable Consumer<String> tracer) {
        this.world = new Field(setting, tracer);
        this.root = world.witnesses.get(0);
        this.statement = Bytes.wrap(world.bytes(setting.statementBytes()));
    }

    public static List<Enum<?>> feats() {
        return Stream.<Enum<?>>concat(Stream.of(Conduct.values()), Stream.of(Ending.values()))
                .toList();
    }

    public static Result run(long seed, @Nullable Consumer<String> tracer) {
        return run(Setting.of(seed), tracer);
    }

    public static Result run(Setting setting, @Nullable Consumer<String> tracer) {
        CosignRun run = new CosignRun(setting, tracer);
        Multiset<Enum<?>> feats = HashMultiset.create(Set.copyOf(setting.conducts()));
        Optional<Violation> violation = Optional.empty();
        try {
            feats.add(run.judge(run.collect()));
        } catch (Violation e) {
            violation = Optional.of(e);
        } catch (RuntimeException e) {
            violation = Optional.of(new Violation("robustness: a witness throws " + e, e));
        }
        return new Result(setting.seed(), violation, feats, run.world.timeline.now(), run.root.sentBytes);
    }

    private Round.Standing collect() {
        world.trace(world.setting::toString);
        for (SimulatedWitness witness : world.witnesses) {
            for (int times = 0; witness.conduct == Conduct.RESTARTS && times < 3; times++) {
                world.timeline.after(
                        world.random.nextInt(RESTART_SPAN_MICROS + 4 * world.setting.jitterMicros()),
                        () -> witness.run(witness::restart));
            }
        }
        root.run(() -> {
            root.chargeHashing(statement.size());
            root.machine.collect(
                    statement,
                    world.setting.threshold(),
                    Bytes.wrap(world.bytes(Call.NONCE_BYTES)),
                    standing -> end = Optional.of(standing));
        });
        for (int events = 0; end.isEmpty(); events++) {
            Violation.unless(events < MAX_EVENTS && world.timeline.step(), "progress: the collection never ends");
        }
        return end.get();
    }

    private Ending judge(Round.Standing standing) {
        Violation.unless(root.wires.stream().noneMatch(Wire::isOpen), "limits: the root keeps a line open");
        for (int signer : standing.signers().list()) {
            Violation.unless(
                    world.witnesses.get(signer).accepted.contains(statement.hash()),
                    "validity: %s has not accepted the statement",
                    signer);
        }
        for (int refuser : standing.refusers().list()) {
            Violation.unless(
                    world.witnesses.get(refuser).conduct == Conduct.REFUSES, "validity: %s has not refused", refuser);
        }
        if (standing.signature().isEmpty()) {
            Violation.unless(
                    world.size() - standing.refusers().size() < world.setting.threshold(),
                    "validity: the root gives up too early");
            return Ending.REFUSED;
        }
        try {
            Mask signers =
                    standing.signature().get().verify(root.self.roster(), statement.hash(), world.setting.threshold());
            Violation.unless(signers.equals(standing.signers()), "validity: the mask is not that of the signers");
            return Ending.SIGNED;
        } catch (MalformedException e) {
            throw new Violation("validity: " + e.getMessage(), e);
        }
    }
}
