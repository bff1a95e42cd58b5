package org.sintra.testkit.internal.service;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Refusal;
import org.sintra.service.internal.replica.Caller;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Violation;

/** A caller's connections to the replicas. They keep their order, and are slow, congested and broken at random. */
final class SimulatedDialer {
    interface Listener {
        void onAnswer(int party, Answer answer);

        void onUnlinked(int party, String why);
    }

    private final Stage stage;
    private final Key key;
    private final Listener listener;
    private final Map<Integer, Wire> wires = new TreeMap<>();
    private boolean isClosed;

    SimulatedDialer(Stage stage, Key key, Listener listener) {
        this.stage = stage;
        this.key = key;
        this.listener = listener;
    }

    void dial(int party) {
        stage.world().timeline().after(stage.within(40), () -> {
            if (!isClosed) {
                stage.switchboard().find(party).ifPresentOrElse(replica -> connect(party, replica), () -> {
                    stage.switchboard().awaitChange(party, () -> dial(party));
                    listener.onUnlinked(party, "connection refused");
                });
            }
        });
    }

    boolean isLinked(int party) {
        Wire wire = wires.get(party);
        return wire != null && wire.isAccepted;
    }

    void send(int party, Ask ask) {
        if (isLinked(party)) {
            requireNonNull(wires.get(party)).ask(ask);
        }
    }

    /** The listener hears no more. */
    void close() {
        isClosed = true;
        List.copyOf(wires.values()).forEach(wire -> wire.end("closed"));
    }

    private void connect(int party, SimulatedReplica replica) {
        Wire wire = new Wire(party, replica);
        wires.put(party, wire);
        replica.accept(wire, () -> wire.end("connection reset"));
    }

    private static <T> T decoded(Encoder frame, Decoder.Reader<T> reader) {
        try {
            return Decoder.decode(frame.toBytes(), reader);
        } catch (MalformedException e) {
            throw new Violation("formats: a frame cannot be read: " + e.getMessage(), e);
        }
    }

    private final class Wire implements Caller {
        private final int party;
        private final SimulatedReplica replica;
        private final int window = stage.pick(1000, List.of(1, 4, 1000));
        private final long slowestMillis = stage.world().pick(List.of(2L, 20L, 20L, 150L));
        private long lastAskAt;
        private long lastAnswerAt;
        private int answersInFlight;
        private boolean isAccepted;
        private boolean hasEnded;

        Wire(int party, SimulatedReplica replica) {
            this.party = party;
            this.replica = replica;
        }

        @Override
        public Key key() {
            return key;
        }

        @Override
        public boolean isWritable() {
            return answersInFlight < window;
        }

        @Override
        public void send(Answer truth) {
            replica.disguise(truth).ifPresent(answer -> {
                answersInFlight++;
                lastAnswerAt = carry(Math.max(lastAnswerAt, replica.busyUntil()), () -> {
                    stage.world().trace(() -> party + " answers " + key.bytes() + " " + answer);
                    isAccepted = true;
                    if (answersInFlight-- == window) {
                        replica.post(reception -> reception.onWritable(this));
                    }
                    listener.onAnswer(
                            party,
                            decoded(
                                    answer.write(new Encoder()),
                                    in -> Answer.read(in, stage.world().parties())));
                });
            });
        }

        @Override
        public void release(Ask ask) {}

        @Override
        public void refuse(Refusal why) {
            Violation.unless(
                    why == Refusal.NOT_ADMITTED || !replica.node().isHonest(),
                    "blame: %s turns an honest caller away, since %s",
                    party,
                    why.phrase());
            lastAnswerAt = carry(lastAnswerAt, () -> end(why.phrase()));
        }

        void ask(Ask ask) {
            lastAskAt = carry(lastAskAt, () -> {
                stage.world().trace(() -> key.bytes() + " asks " + party + " " + ask);
                if (!replica.overhears(ask)) {
                    replica.post(reception -> reception.onAsk(this, decoded(ask.write(new Encoder()), Ask::read)));
                }
            });
        }

        void end(String why) {
            if (hasEnded) {
                return;
            }
            hasEnded = true;
            wires.remove(party);
            replica.post(reception -> reception.onDisconnected(this));
            if (isClosed) {
                return;
            }
            if (replica.turnsAway(key)) {
                stage.switchboard().awaitChange(party, () -> dial(party));
            } else {
                dial(party);
            }
            listener.onUnlinked(party, why);
        }

        /** Returns when the frame arrives. */
        private long carry(long notBefore, Runnable arrival) {
            Timeline timeline = stage.world().timeline();
            long due = Math.max(notBefore, timeline.now() + stage.within(slowestMillis));
            timeline.after(due - timeline.now(), () -> {
                if (!hasEnded && stage.oneIn(40) && stage.switchboard().takeBreak()) {
                    end("connection reset");
                } else if (!hasEnded) {
                    arrival.run();
                }
            });
            return due;
        }
    }
}
