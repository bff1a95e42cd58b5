package org.sintra.service.internal.driver;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.tls.Dialer;
import org.sintra.service.internal.tls.Gateway;

/** A replica's connections to other parties of its group. It is used on the replica's thread. */
final class Peers {
    @FunctionalInterface
    interface Taker {
        void take(int party, Answer answer) throws IOException;
    }

    /**
     * Who hears them, on that thread.
     *
     * @param maxQueued an honest peer sends only what it is asked for. One that gets this far ahead of the replica is hung up on
     */
    record Hearer(int maxQueued, Predicate<Answer> isOfUse, Taker answers, IntConsumer losses) {}

    private final Gateway gateway;
    private final Dialer dialer;
    private boolean isClosed;

    Peers(Gateway gateway, Realm realm, IntPredicate isWanted, ReplicaThread thread, Hearer hearer) {
        this.gateway = gateway;
        this.dialer = new Dialer(gateway.loop(), realm, new Listener(realm, thread, hearer));
        int[] parties =
                IntStream.range(0, realm.sources().size()).filter(isWanted).toArray();
        gateway.execute(() -> dialer.start(gateway.credentials(), IntStream.of(parties)));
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
        private final Hearer hearer;
        private final AtomicIntegerArray queued;

        Listener(Realm realm, ReplicaThread thread, Hearer hearer) {
            this.thread = thread;
            this.hearer = hearer;
            this.queued = new AtomicIntegerArray(realm.sources().size());
        }

        @Override
        public void onAnswer(int party, Answer answer) {
            if (queued.get(party) == hearer.maxQueued() || !hearer.isOfUse().test(answer)) {
                dialer.hangUpOn(party);
                return;
            }
            queued.incrementAndGet(party);
            thread.post(() -> {
                queued.decrementAndGet(party);
                if (!isClosed) {
                    hearer.answers().take(party, answer);
                }
            });
        }

        @Override
        public void onUnlinked(int party, String why) {
            thread.post(() -> {
                if (!isClosed) {
                    hearer.losses().accept(party);
                }
            });
        }
    }
}
