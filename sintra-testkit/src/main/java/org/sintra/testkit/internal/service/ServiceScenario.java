package org.sintra.testkit.internal.service;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.ServiceLimits;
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
        ChannelSettings channel = new ChannelSettings(world.random().nextInt(8) > 0, retention);
        Chronicle chronicle = new Chronicle(subject, world.pick(List.of(1, 2, 3, 64, 64)));
        this.stage = new Stage(
                world,
                new Realm(
                        DealtKeys.of(DealtKeys.SERVICE_GROUP_NAME, world.quorums())
                                .get(0)
                                .group(),
                        name),
                channel,
                new ReplicaSettings(isSecure, retention, subject.chunkBytes(), chronicle.sessionsPerClient),
                chronicle,
                new Switchboard(world.pick(List.of(0, 3, 10))),
                Optional.empty());
        this.straggler = world.random().nextInt(world.parties());
        planCalls(SPAN_MILLIS);
    }

    /** One of several sites, which has no clients yet. */
    public ServiceScenario(World world, Realm realm, Chronicle chronicle, Frontier frontier) {
        long retention = frontier.isCalm()
                ? ChannelScenario.AMPLE_RETENTION_BYTES
                : world.pick(List.of(65_536L, ChannelScenario.AMPLE_RETENTION_BYTES));
        this.stage = new Stage(
                world,
                realm,
                new ChannelSettings(true, retention),
                new ReplicaSettings(
                        false,
                        retention,
                        frontier.isCalm() ? ServiceLimits.CHUNK_BYTES : 1024,
                        chronicle.sessionsPerClient),
                chronicle,
                new Switchboard(frontier.isCalm() ? 0 : 10),
                Optional.of(frontier));
        this.straggler = -1;
    }

    /** Has clients call, and operators vote, at random times within this span. */
    public void planCalls(long spanMillis) {
        List<ClientKeys> dealt = dealtClients();
        for (ClientKeys keys : List.of(dealt.get(0), dealt.get(0), dealt.get(1))) {
            planClient(keys.name(), keys.key(), spanMillis);
        }
        if (stage.oneIn(3)) {
            planClient(GUEST, GUEST_KEY, spanMillis);
            planVotes(spanMillis);
        }
    }

    /** Adds a client that makes one call after another, and tells how long each took. */
    public void keepCalling(Operation.Kind kind, LongConsumer micros) {
        ClientKeys keys = dealtClients().get(clients.size() % 2);
        newClient(keys.name(), keys.key()).keepCalling(kind, micros);
    }

    /** Whether every call has ended, and every correct replica has applied every command. */
    public boolean isComplete() {
        return clients.stream().allMatch(SimulatedClient::isIdle)
                && stage.world().correctNodes().stream()
                        .map(replicas::get)
                        .allMatch(replica -> replica != null && replica.isComplete());
    }

    /** Throws unless it {@link #isComplete}, with the right states. */
    public void checkComplete() {
        clients.forEach(SimulatedClient::checkAllEnded);
        stage.world()
                .correctNodes()
                .forEach(node -> requireNonNull(replicas.get(node)).finalState());
    }

    Optional<SimulatedEmbassy> embassyOf(int party) {
        return stage.switchboard().find(party).flatMap(SimulatedReplica::embassy);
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
        stage.chronicle().check();
        List<String> states = stage.world().correctNodes().stream()
                .map(node -> requireNonNull(replicas.get(node)).finalState())
                .distinct()
                .toList();
        Violation.unless(states.size() == 1, "agreement: the replicas end at %s", states);
    }

    private List<ClientKeys> dealtClients() {
        return DealtKeys.clients(
                stage.realm().group().spec().name(), stage.world().quorums());
    }

    private void planClient(String name, SigningKey key, long spanMillis) {
        SimulatedClient[] current = {newClient(name, key)};
        for (int bursts = 1 + stage.world().random().nextInt(2); bursts > 0; bursts--) {
            long when = stage.within(spanMillis);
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
    private void planVotes(long spanMillis) {
        Optional<Key> key = Optional.of(Key.of(GUEST_KEY.verifyingKey()));
        List<Optional<Key>> steps = List.of(key, Optional.empty(), key);
        long when = 0;
        for (Optional<Key> step : steps.subList(0, 1 + stage.world().random().nextInt(steps.size()))) {
            when += stage.within(spanMillis / 2);
            at(when, () -> replicas.values().forEach(replica -> replica.cast(new Entry.Vote(GUEST, step))));
        }
    }

    private SimulatedClient newClient(String name, SigningKey key) {
        SimulatedClient client =
                new SimulatedClient(stage, name, key, stage.chronicle().newProcess());
        clients.add(client);
        return client;
    }

    private void at(long micros, Runnable action) {
        stage.world().timeline().after(micros, action);
    }
}
