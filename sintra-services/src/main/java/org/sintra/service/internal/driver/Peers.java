package org.sintra.service.internal.driver;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.replica.Replica;
import org.sintra.service.internal.tls.Dialer;
import org.sintra.service.internal.tls.Gateway;

/** A replica's connections to the other parties, while it fetches a snapshot. It is used on the replica's thread. */
final class Peers {
    /** An honest peer sends only what it is asked for. One that gets this far ahead of the replica is hung up on. */
    private static final int MAX_QUEUED_ANSWERS = 16;

    private final Gateway gateway;
    private final Dialer dialer;
    private boolean isClosed;

    Peers(Gateway gateway, Realm realm, int self, ReplicaThread thread, Replica replica) {
        this.gateway = gateway;
        this.dialer = new Dialer(gateway.loop(), realm, new Listener(realm, thread, replica));
        gateway.execute(() -> dialer.start(
                gateway.credentials(),
                IntStream.range(0, realm.sources().size()).filter(party -> party != self)));
    }

    void send(int peer, Ask ask) {
        gateway.execute(() -> dialer.send(peer, ask));
    }

    void close() {
        isClosed = true;
        gateway.execute(dialer::close);
    }

    private final class Listener implements Dialer.Listener {
        private final ReplicaThread thread;
        private final Replica replica;
        private final AtomicIntegerArray queued;

        Listener(Realm realm, ReplicaThread thread, Replica replica) {
            this.thread = thread;
            this.replica = replica;
            this.queued = new AtomicIntegerArray(realm.sources().size());
        }

        @Override
        public void onAnswer(int party, Answer answer) {
            if (queued.get(party) == MAX_QUEUED_ANSWERS) {
                dialer.hangUpOn(party);
                return;
            }
            queued.incrementAndGet(party);
            thread.post(() -> {
                queued.decrementAndGet(party);
                if (!isClosed) {
                    replica.onPeerAnswer(party, answer);
                }
            });
        }

        @Override
        public void onUnlinked(int party, String why) {
            thread.post(() -> {
                if (!isClosed) {
                    replica.onPeerUnlinked(party);
                }
            });
        }
    }
}
