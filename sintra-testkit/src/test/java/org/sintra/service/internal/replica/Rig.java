package org.sintra.service.internal.replica;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Ints;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.SessionId;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.testkit.internal.world.DealtKeys;

/** One replica's surroundings, worked by hand. Its machine answers a number with so many bytes, and counts its commands. */
final class Rig implements ReplicaHost {
    static final Quorums QUORUMS = new Quorums(4, 1);
    static final ClientKeys ALICE =
            DealtKeys.clients(DealtKeys.SERVICE_GROUP_NAME, QUORUMS).get(0);
    static final ClientKeys BOB =
            DealtKeys.clients(DealtKeys.SERVICE_GROUP_NAME, QUORUMS).get(1);
    static final Realm REALM = new Realm(ALICE.group(), "rig");

    Effect effect;
    final List<Bytes> submitted = new ArrayList<>();
    final Multiset<ReplicaEvent> events = HashMultiset.create();
    int applied;
    long reader;
    long kept;
    long oldest;

    static Key keyOf(ClientKeys client) {
        return Key.of(client.key().verifyingKey());
    }

    static SessionId session(int number) {
        return new SessionId(Bytes.wrap(Arrays.copyOf(Ints.toByteArray(number), SessionId.BYTES)));
    }

    static Bundle bundle(ClientKeys client, int session, long floor, long first, long seen, int... resultBytes) {
        List<Request> requests = Arrays.stream(resultBytes)
                .mapToObj(size -> new Request(false, Bytes.wrap(Ints.toByteArray(size))))
                .toList();
        return Bundle.sign(
                REALM, client.key(), new Bundle.Header(keyOf(client), session(session), floor, first, seen), requests);
    }

    static Keyring keyringOf(int party) {
        return DealtKeys.of(DealtKeys.SERVICE_GROUP_NAME, QUORUMS).get(party).keyring();
    }

    Logic logic() {
        return new Logic(
                (client, command) -> {
                    applied++;
                    return new byte[Ints.fromByteArray(command)];
                },
                (client, query) -> query,
                out -> out.write(applied),
                in -> applied = in.read());
    }

    @Override
    public Keyring keyring() {
        return keyringOf(0);
    }

    @Override
    public OptionalLong submit(Bytes message, boolean isCiphertext) {
        submitted.add(message);
        return OptionalLong.of(submitted.size() - 1);
    }

    @Override
    public long seek(long position) {
        reader = position < oldest ? reader : position;
        return Math.max(position, oldest);
    }

    @Override
    public void keepFrom(long position) {
        kept = position;
    }

    @Override
    public void dialPeers(boolean isWanted) {}

    @Override
    public void sendToPeer(int peer, Ask ask) {}

    @Override
    public void after(Duration delay, Runnable action) {}

    @Override
    public void onClients(Map<String, Key> clients) {}

    @Override
    public void onThrown(String client, Exception thrown) {
        throw new AssertionError(thrown);
    }

    @Override
    public void warn(String what) {}

    @Override
    public void note(ReplicaEvent event) {
        events.add(event);
    }

    /** A state without a replica. It leaves the last bundle's {@link #effect} here. */
    FlatState stateOf(Realm realm) {
        FlatState state = new FlatState(realm, new ReplicaSettings(false, 1 << 20), logic());
        state.moveTo(homeIn(realm));
        return state;
    }

    State.Home homeIn(Realm realm) {
        return new State.Home(realm, this, new State.Audience() {
            @Override
            public void onApplied(Bundle.Header header, long end, Effect result, BooleanSupplier isSigned) {
                effect = result;
            }

            @Override
            public void onCounted(Standing standing, OptionalLong sequence) {}

            @Override
            public void onReplaced() {}

            @Override
            public void say(Entry entry) {}
        });
    }
}
