package org.sintra.testkit.internal.service;

import java.util.List;
import java.util.Optional;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.SessionId;
import org.sintra.service.internal.replica.ReplicaSettings;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;

/** What the replicas and clients of one run share. */
record Stage(
        World world,
        Realm realm,
        ChannelSettings channel,
        ReplicaSettings settings,
        Chronicle chronicle,
        Switchboard switchboard,
        Optional<Frontier> frontier) {
    /** What anything local takes in a calm run. */
    private static final long CALM_MICROS = 250;

    Subject subject() {
        return chronicle.subject;
    }

    Execution execution() {
        return chronicle.execution;
    }

    History history() {
        return chronicle.history;
    }

    List<Membership> members() {
        return DealtKeys.of(realm.group().spec().name(), world.quorums());
    }

    SigningKey keyOf(int party) {
        return members().get(party).signingKey();
    }

    boolean isCalm() {
        return frontier.filter(Frontier::isCalm).isPresent();
    }

    /** The first in a calm run, and otherwise any. */
    <T> T pick(T calm, List<T> items) {
        return isCalm() ? calm : world.pick(items);
    }

    SessionId newSession() {
        byte[] id = new byte[SessionId.BYTES];
        world.random().nextBytes(id);
        return new SessionId(Bytes.wrap(id));
    }

    Bytes encrypt(Bytes bundle) {
        return realm.encrypt(bundle, world.ledger().ciphers().encryptor());
    }

    boolean oneIn(int cases) {
        return !isCalm() && world.random().nextInt(cases) == 0;
    }

    /** A random time below this, in microseconds. */
    long within(long millis) {
        return isCalm() ? CALM_MICROS : world.random().nextLong(millis * Timeline.MILLISECOND);
    }
}
