package org.sintra.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Packet;
import org.sintra.internal.runtime.Envelope.Purpose;
import org.sintra.internal.wire.Bytes;

/**
 * Replies for instances that have finished. The latest are in memory, and the rest are read from the journal when a peer
 * greets. A greeting that cannot be served is not remembered: the peer gets a roll call, and greets again.
 */
final class Answers {
    /** Enough for the instances that peers are still finishing. */
    private static final int MAX_IN_MEMORY = 256;

    /** Each is charged its outcome's size, and may hold a few copies of that. */
    private static final int MAX_BYTES_IN_MEMORY = 4 << 20;

    /** The journal is read on the protocol thread, so a peer may cause this much reading in each period. */
    private static final int READ_BYTES_PER_PERIOD = 1 << 20;

    private static final Duration PERIOD = Duration.ofMillis(50);

    /** What each log that is read is charged on top of its live records. */
    private static final int READ_OVERHEAD_BYTES = 16 << 10;

    private record Answer(Outbox<?> outbox, int bytes) {}

    private final Journal journal;
    private final long term;
    private final Transmitter transmitter;
    private final BiConsumer<Duration, Runnable> timer;
    private final Map<Integer, Long> unpaidBytes = new HashMap<>();

    /** The links whose roll call waits until their peer may cause reading again. */
    private final Map<Link, Envelope> refused = new LinkedHashMap<>();

    private final Map<InstanceId, Answer> inMemory = new LinkedHashMap<>();
    private final Map<Link, RollCall> rollCalls = new HashMap<>();
    /** Some of the instances that were under way before a restart and have not been opened, so as not to read them again. */
    private final Set<InstanceId> unfinished = new LinkedHashSet<>();

    private long bytes;

    Answers(Journal journal, long term, Transmitter transmitter, BiConsumer<Duration, Runnable> timer) {
        this.timer = timer;
        this.journal = journal;
        this.term = term;
        this.transmitter = transmitter;
    }

    void put(InstanceId id, Outbox<?> outbox, int outcomeBytes) {
        forget(id);
        inMemory.put(id, new Answer(outbox, outcomeBytes));
        bytes += outcomeBytes;
        while (inMemory.size() > MAX_IN_MEMORY || bytes > MAX_BYTES_IN_MEMORY) {
            forget(inMemory.keySet().iterator().next());
        }
    }

    void forget(InstanceId id) {
        unfinished.remove(id);
        Answer answer = inMemory.remove(id);
        if (answer != null) {
            bytes -= answer.bytes();
            answer.outbox()
                    .abandon(link ->
                            callRoll(link, new Envelope(id, answer.outbox().kind(), Purpose.ROLL_CALL)));
        }
    }

    /** The outbox of the instance that a packet is for, if that has finished. */
    Optional<Outbox<?>> find(Link link, Envelope envelope) throws IOException {
        boolean isKnown = inMemory.containsKey(envelope.id()) || unfinished.contains(envelope.id());
        if (!isKnown
                && envelope.purpose() != Purpose.MESSAGE
                && !envelope.kind().isChannel()) {
            lookUp(link, envelope);
        }
        return Optional.ofNullable(inMemory.get(envelope.id())).map(Answer::outbox);
    }

    boolean isNeededBy(int peer) {
        return inMemory.values().stream().anyMatch(answer -> answer.outbox().isNeededBy(peer));
    }

    /** Only for a peer that takes what it is sent, and has not caused too much reading. */
    private void lookUp(Link link, Envelope envelope) throws IOException {
        InstanceId id = envelope.id();
        if (!transmitter.isWritable(link)) {
            callRoll(link, new Envelope(id, envelope.kind(), Purpose.ROLL_CALL));
            return;
        }
        if (isInDebt(link.peer())) {
            refused.put(link, new Envelope(id, envelope.kind(), Purpose.ROLL_CALL));
            return;
        }
        Optional<NavigableMap<Long, Bytes>> live = journal.peek(Notes.nameOf(id, envelope.kind()));
        if (live.isPresent()) {
            charge(
                    link.peer(),
                    READ_OVERHEAD_BYTES
                            + live.get().values().stream()
                                    .mapToLong(Bytes::size)
                                    .sum());
            Notes notes = Notes.of(id, live.get());
            if (notes.outcome().isPresent() || notes.isAborted()) {
                put(
                        id,
                        Outbox.ofAnswer(
                                id,
                                notes.kind().orElseThrow(),
                                notes.isOfTerm(term) ? notes.said() : new TreeMap<>(),
                                transmitter),
                        notes.outcome().map(Bytes::size).orElse(0));
            } else if (unfinished.add(id) && unfinished.size() > MAX_IN_MEMORY) {
                unfinished.remove(unfinished.iterator().next());
            }
        }
    }

    private boolean isInDebt(int peer) {
        return unpaidBytes.getOrDefault(peer, 0L) >= READ_BYTES_PER_PERIOD;
    }

    private void charge(int peer, long readBytes) {
        if (unpaidBytes.isEmpty()) {
            timer.accept(PERIOD, this::endPeriod);
        }
        unpaidBytes.merge(peer, readBytes, Long::sum);
    }

    private void endPeriod() {
        unpaidBytes.replaceAll((peer, unpaid) -> unpaid - READ_BYTES_PER_PERIOD);
        unpaidBytes.values().removeIf(unpaid -> unpaid <= 0);
        if (!unpaidBytes.isEmpty()) {
            timer.accept(PERIOD, this::endPeriod);
        }
        for (Link link : List.copyOf(refused.keySet())) {
            if (!isInDebt(link.peer())) {
                callRoll(link, requireNonNull(refused.remove(link)));
            }
        }
    }

    private void callRoll(Link link, Envelope envelope) {
        RollCall call = rollCalls.computeIfAbsent(link, unused -> new RollCall());
        call.due = envelope;
        transmitter.wake(link, call);
    }

    private static final class RollCall implements Transmitter.Source {
        @Nullable
        Envelope due;

        @Override
        public @Nullable Packet nextPacket() {
            Packet packet = due == null ? null : due.alone();
            due = null;
            return packet;
        }
    }
}
