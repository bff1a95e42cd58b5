package org.sintra.testkit.internal.run;

import java.util.Arrays;
import java.util.List;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.multivalued.Order;
import org.sintra.testkit.internal.adversary.Misbehaviour;
import org.sintra.testkit.internal.scenario.ArrayScenario;
import org.sintra.testkit.internal.scenario.BroadcastScenario;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.FifoScenario;
import org.sintra.testkit.internal.scenario.PlainScenario;
import org.sintra.testkit.internal.scenario.Scenario;
import org.sintra.testkit.internal.scenario.ValidatedScenario;
import org.sintra.testkit.internal.service.HashChain;
import org.sintra.testkit.internal.service.ServiceScenario;
import org.sintra.testkit.internal.world.World;

/** The protocols that a run can exercise. */
public enum Workload {
    RELIABLE_BROADCAST,
    CONSISTENT_BROADCAST,
    VERIFIABLE_BROADCAST,
    BINARY_AGREEMENT,
    VALIDATED_AGREEMENT,
    BIASED_AGREEMENT,
    ARRAY_IN_FIXED_ORDER,
    ARRAY_IN_HASHED_ORDER,
    ARRAY_IN_COIN_ORDER,
    ATOMIC_CHANNEL,
    ATOMIC_WITHOUT_FAST_PATH,
    SECURE_CHANNEL,
    RELIABLE_CHANNEL,
    CONSISTENT_CHANNEL,
    SERVICE,
    SECURE_SERVICE;

    /** All but the services. */
    static List<Workload> protocols() {
        return Arrays.stream(values()).filter(each -> !each.isService()).toList();
    }

    boolean isService() {
        return this == SERVICE || this == SECURE_SERVICE;
    }

    /** Whether a party that misbehaves in this way has anything to work on. */
    public boolean isOpenTo(Misbehaviour way) {
        if (way.isForFifoChannelsOnly() || way.isForAtomicChannelsOnly()) {
            return compareTo(ATOMIC_CHANNEL) >= 0 && isFifoChannel() == way.isForFifoChannelsOnly();
        }
        return !isFifoChannel() || !way.isForVotesOnly();
    }

    private boolean isFifoChannel() {
        return this == RELIABLE_CHANNEL || this == CONSISTENT_CHANNEL;
    }

    /** The scenario for an instance of this name. The name decides the instance's coins. */
    Scenario in(World world, String name) {
        return switch (this) {
            case RELIABLE_BROADCAST -> new BroadcastScenario(world, name, BroadcastScenario.Kind.RELIABLE);
            case CONSISTENT_BROADCAST -> new BroadcastScenario(world, name, BroadcastScenario.Kind.CONSISTENT);
            case VERIFIABLE_BROADCAST -> new BroadcastScenario(world, name, BroadcastScenario.Kind.VERIFIABLE);
            case BINARY_AGREEMENT -> new PlainScenario(world, name);
            case VALIDATED_AGREEMENT -> new ValidatedScenario(world, name, false);
            case BIASED_AGREEMENT -> new ValidatedScenario(world, name, true);
            case ARRAY_IN_FIXED_ORDER -> new ArrayScenario(world, name, Order.FIXED);
            case ARRAY_IN_HASHED_ORDER -> new ArrayScenario(world, name, Order.HASHED);
            case ARRAY_IN_COIN_ORDER -> new ArrayScenario(world, name, Order.COIN);
            case ATOMIC_CHANNEL -> ChannelScenario.random(world, name, true);
            case ATOMIC_WITHOUT_FAST_PATH -> ChannelScenario.random(world, name, false);
            case SECURE_CHANNEL ->
                ChannelScenario.random(world, name, world.random().nextInt(4) > 0)
                        .secure();
            case RELIABLE_CHANNEL -> FifoScenario.random(world, name, InstanceKind.RELIABLE_CHANNEL);
            case CONSISTENT_CHANNEL -> FifoScenario.random(world, name, InstanceKind.CONSISTENT_CHANNEL);
            case SERVICE, SECURE_SERVICE ->
                new ServiceScenario(world, name, this == SECURE_SERVICE, HashChain.subject(world.random()));
        };
    }
}
