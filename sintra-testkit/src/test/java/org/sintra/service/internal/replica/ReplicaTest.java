package org.sintra.service.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.snapshot.Store;
import org.sintra.testkit.internal.disk.SimulatedDisk;
import org.sintra.testkit.internal.service.DeafCaller;

class ReplicaTest {
    private final Rig rig = new Rig();

    @Test
    void aGreedyClientWithManyConnectionsGetsNoMoreTurnsThanAnother() throws IOException {
        Replica replica = start(1 << 30);
        Bytes greedy = Rig.bundle(Rig.ALICE, 0, 0, 0, 0, 1).encode();
        Bytes modest = Rig.bundle(Rig.BOB, 0, 0, 0, 0, 1).encode();
        for (int i = 0; i < 20; i++) {
            submit(replica, connection(Rig.keyOf(Rig.ALICE)), greedy, 100);
        }
        submit(replica, connection(Rig.keyOf(Rig.BOB)), modest, 2);

        replica.settle();

        assertThat(rig.submitted).startsWith(greedy, modest, greedy, modest).hasSize(16 + 2);
    }

    @Test
    void aGreedyClientsBacklogLeavesRoomAndMovesOnlyAsItIsApplied() throws IOException {
        Replica replica = start(1 << 30);
        Bytes greedy = Rig.bundle(Rig.ALICE, 0, 0, 0, 0, 1).encode();
        Bytes modest = Rig.bundle(Rig.BOB, 0, 0, 0, 0, 1).encode();
        submit(replica, connection(Rig.keyOf(Rig.ALICE)), greedy, 1000);
        replica.settle();
        rig.submitted.clear();

        submit(replica, connection(Rig.keyOf(Rig.BOB)), modest, 1);
        replica.settle();
        assertThat(rig.submitted).containsExactly(modest);

        replica.onDelivered(new Delivered(0, 0, 0, 0, false, greedy));
        replica.settle();
        assertThat(rig.submitted).containsExactly(modest, greedy);
    }

    @Test
    void aSnapshotsOwnMessagesDoNotBringOnTheNext() throws IOException {
        Replica replica = start(1);
        certifyOne(replica);

        replica.onLogOverdue(replica.position() - 1);
        assertThat(rig.events).contains(ReplicaEvent.SNAPSHOT_CERTIFIED);
        assertThat(rig.submitted).isEmpty();

        for (int flood = 0; flood < 8; flood++) {
            deliver(replica, 3, new Entry.Wish(0));
        }
        assertThat(rig.submitted).containsExactly(new Entry.Wish(2).encode());
    }

    @Test
    void aLogThatFillsUpWithoutAMessageBringsOnASnapshot() throws IOException {
        Replica replica = start(1 << 30);
        certifyOne(replica);

        replica.onLogOverdue(replica.position());

        assertThat(rig.submitted).containsExactly(new Entry.Wish(2).encode());
    }

    @Test
    void aPeerCannotHaveOneSnapshotFollowAnotherAtOnce() throws IOException {
        Replica replica = start(1 << 30);
        certifyOne(replica);
        Caller peer = connection(Key.of(Rig.REALM.group().partyKeys().get(3)));

        replica.reception().onConnected(peer);
        replica.reception().onAsk(peer, new Ask.FetchOffer(3));
        replica.settle();

        assertThat(rig.submitted).isEmpty();
    }

    @Test
    void aVoteThatASnapshotMayHideIsNotCastAgain() throws IOException {
        Replica replica = start(1 << 30);
        certifyOne(replica);
        List<Standing> standings = new ArrayList<>();
        replica.cast(new Entry.Vote("alice", Optional.empty()), standings::add);

        replica.start();

        assertThat(standings).containsExactly(Standing.UNKNOWN);
        assertThat(rig.submitted).hasSize(1);
    }

    /** Has the other parties wish for a snapshot at position 2, and all attest to it. */
    private void certifyOne(Replica replica) throws IOException {
        deliver(replica, 1, new Entry.Wish(0));
        deliver(replica, 2, new Entry.Wish(0));
        Hash digest = ((Entry.Attestation)
                        Entry.decode(Iterables.getLast(rig.submitted)).orElseThrow())
                .digest();
        rig.submitted.clear();

        for (int party = 0; party < 4; party++) {
            deliver(
                    replica,
                    party,
                    new Entry.Attestation(2, digest, Rig.keyringOf(party).sign(Rig.REALM.snapshot(2, digest))));
        }
    }

    @Test
    void whileItFetchesItKeepsTheLogWithoutHoldingTheChannelBack() throws IOException {
        start(1 << 30).onGap(70);

        assertThat(rig.kept).isEqualTo(70);
        assertThat(rig.reader).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void itFetchesAgainIfTheChannelHasJumpedPastTheSnapshot() throws IOException {
        Replica replica = start(1 << 30);
        replica.onGap(70);
        Bytes data = Bytes.utf8("never read");
        Manifest offer = StoreTest.signed(new Manifest(80, data.size(), 64, List.of(Hash.of(data)), List.of()));
        replica.onPeerAnswer(1, new Answer.Offer(offer));
        rig.oldest = 90;

        replica.onPeerAnswer(1, new Answer.Chunk(80, 0, data));

        assertThat(replica.isReading()).isFalse();
        assertThat(rig.kept).isEqualTo(90);
    }

    private Replica start(long retentionBytes) throws IOException {
        Store store = Store.open(new SimulatedDisk(new Random(1)), Rig.REALM, rig::warn);
        Replica replica = new Replica(
                Rig.REALM, new ReplicaSettings(false, retentionBytes), rig.logic(), store, rig, Optional.empty());
        replica.start();
        return replica;
    }

    private static Caller connection(Key key) {
        return new DeafCaller(key, false, why -> {
            throw new AssertionError(why);
        });
    }

    private static void deliver(Replica replica, int sender, Entry entry) throws IOException {
        replica.onDelivered(new Delivered(0, replica.position(), sender, 0, false, entry.encode()));
    }

    private static void submit(Replica replica, Caller caller, Bytes bundle, int times) {
        replica.reception().onConnected(caller);
        for (int i = 0; i < times; i++) {
            replica.reception().onAsk(caller, new Ask.Submit(bundle));
        }
    }
}
