package org.sintra.testkit.internal.run;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.PartySet;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.scenario.Scenario;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.Schedule;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** Carries out a plan. The same plan gives the same run, step for step. */
public final class Simulation {
    private Simulation() {}

    public static Outcome run(Plan plan) {
        return run(plan, null);
    }

    /** Runs the plan's workload. {@code tracer}, if there is one, takes a line for all that happens. */
    public static Outcome run(Plan plan, @Nullable Consumer<String> tracer) {
        return run(plan, world -> plan.workload().in(world, "s" + plan.seed()), tracer);
    }

    /** Runs a scenario of the caller's in place of the plan's workload. */
    public static Outcome run(Plan plan, Function<World, Scenario> scenarios, @Nullable Consumer<String> tracer) {
        return run(plan, scenarios, plan.schedule()::in, tracer);
    }

    /** Runs a scenario and a schedule of the caller's in place of the plan's. */
    public static Outcome run(
            Plan plan,
            Function<World, Scenario> scenarios,
            Function<World, Schedule> schedules,
            @Nullable Consumer<String> tracer) {
        PartySet byzantine = PartySet.where(
                plan.quorums().parties(),
                party -> plan.faulty().getOrDefault(party, Misbehaviour.CRASH).isByzantine());
        World world = new World(
                plan.workload().isService() ? DealtKeys.SERVICE_GROUP_NAME : DealtKeys.GROUP_NAME,
                Plan.randomFor(plan.seed(), "world"),
                plan.quorums(),
                plan.settings(),
                byzantine,
                tracer);
        world.trace(plan::toString);
        plan.faulty().forEach((party, way) -> way.possess(world.nodes().get(party)));
        Scenario scenario = scenarios.apply(world);
        plan.restarts().plan(world);
        Optional<Violation> violation = Optional.empty();
        try {
            world.run(scenario::start, schedules.apply(world));
            scenario.finish();
        } catch (Violation broken) {
            world.trace(() -> "VIOLATION of " + broken.getMessage());
            violation = Optional.of(broken);
        } catch (RuntimeException e) {
            throw new IllegalStateException("the simulator failed in " + plan, e);
        }
        return new Outcome(
                plan,
                violation,
                world.steps(),
                world.restarts(),
                world.events(),
                world.replicaEvents(),
                world.faults());
    }
}
