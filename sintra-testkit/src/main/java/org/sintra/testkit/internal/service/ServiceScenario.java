package org.sintra.testkit.internal.service;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.replica.ReplicaSettings;
import org.sintra.testkit.internal.scenario.ChannelScenario;
import org.sintra.testkit.internal.scenario.Scenario;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** A service, with a replica at each node. Two processes share one client's key, and a guest is admitted and revoked by vote. */
public final class ServiceScenario implements Scenario {
    static final String GUEST = "guest";

    private static final SigningKey GUEST_KEY = SigningKey.generate(DealtKeys.seeded(-1));
    private static final long SPAN_MILLIS = 2000;

    private final Stage stage;
    private final Map<SimulatedNode, SimulatedReplica> replicas = new LinkedHashMap<>();
    private final List<SimulatedClient> clients = new ArrayList<>();
    /** It starts so late that the others may have trimmed their logs. */
    private final int straggler;

    public ServiceScenario(World world, String name, boolean isSecure, Subject subject) {
        long retention = world.pick(List.of(1L, 1L, 16_384L, ChannelScenario.AMPLE_RETENTION_BYTES));
        this.stage = new Stage(
                world,
                new Realm(
                        DealtKeys.of(DealtKeys.SERVICE_GROUP_NAME, world.quorums())
                                .get(0)
                                .group(),
                        name),
                new ChannelSettings(world.random().nextInt(8) > 0, retention),
                new ReplicaSettings(isSecure, retention, subject.chunkBytes(), world.pick(List.of(1, 2, 3, 64, 64))),
                subject,
                new Execution(subject.machines()),
                new History(),
                new Switchboard(world.pick(List.of(0, 3, 10))));
        this.straggler = world.random().nextInt(world.parties());
        List<ClientKeys> dealt = DealtKeys.clients(world.quorums());
        for (ClientKeys keys : List.of(dealt.get(0), dealt.get(0), dealt.get(1))) {
            planClient(keys.name(), keys.key());
        }
        if (stage.oneIn(3)) {
            planClient(GUEST, GUEST_KEY);
            planVotes();
        }
    }

    public History history() {
        return stage.history();
    }

    @Override
    public void start(SimulatedNode node) {
        replicas.remove(node);
        Runnable open = () -> {
            try {
                replicas.put(node, new SimulatedReplica(stage, node));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        if (node.party() != straggler) {
            node.after(Scenario.soon(stage.world()), open);
        } else if (stage.oneIn(2)) {
            node.after(stage.within(2 * SPAN_MILLIS), open);
        } else {
            node.atRest(open);
        }
    }

    @Override
    public void finish() {
        clients.forEach(SimulatedClient::checkAllEnded);
        stage.history().checkOrderOfCalls();
        stage.execution().checkQueries(stage.history().operations());
        List<String> states = stage.world().correctNodes().stream()
                .map(node -> requireNonNull(replicas.get(node)).finalState())
                .distinct()
                .toList();
        Violation.unless(states.size() == 1, "agreement: the replicas end at %s", states);
    }

    private void planClient(String name, SigningKey key) {
        SimulatedClient[] current = {newClient(name, key)};
        for (int bursts = 1 + stage.world().random().nextInt(2); bursts > 0; bursts--) {
            long when = stage.within(SPAN_MILLIS);
            at(when, () -> current[0].callSome(stage.world().pick(List.of(1, 2, 3, 8))));
            if (stage.oneIn(4)) {
                at(when + stage.within(400), () -> {
                    SimulatedClient successor = newClient(name, key);
                    current[0].giveWayTo(successor);
                    current[0] = successor;
                });
            }
        }
    }

    /** The guest is admitted, and perhaps revoked and admitted again under the same key. */
    private void planVotes() {
        Optional<Key> key = Optional.of(Key.of(GUEST_KEY.verifyingKey()));
        List<Optional<Key>> steps = List.of(key, Optional.empty(), key);
        long when = 0;
        for (Optional<Key> step : steps.subList(0, 1 + stage.world().random().nextInt(steps.size()))) {
            when += stage.within(SPAN_MILLIS / 2);
            at(when, () -> replicas.values().forEach(replica -> replica.cast(new Entry.Vote(GUEST, step))));
        }
    }

    private SimulatedClient newClient(String name, SigningKey key) {
        SimulatedClient client = new SimulatedClient(stage, name, key, clients.size());
        clients.add(client);
        return client;
    }

    private void at(long micros, Runnable action) {
        stage.world().timeline().after(micros, action);
    }
}
