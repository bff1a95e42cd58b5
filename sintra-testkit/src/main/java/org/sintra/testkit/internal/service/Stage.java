package org.sintra.testkit.internal.service;

import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.crypto.SigningKey;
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
        Subject subject,
        Execution execution,
        History history,
        Switchboard switchboard) {
    SigningKey keyOf(int party) {
        return DealtKeys.of(DealtKeys.SERVICE_GROUP_NAME, world.quorums())
                .get(party)
                .signingKey();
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
        return world.random().nextInt(cases) == 0;
    }

    /** A random time below this, in microseconds. */
    long within(long millis) {
        return world.random().nextLong(millis * Timeline.MILLISECOND);
    }
}
