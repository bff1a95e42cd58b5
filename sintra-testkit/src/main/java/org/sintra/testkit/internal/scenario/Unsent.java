package org.sintra.testkit.internal.scenario;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.sintra.channel.internal.lane.Outgoing;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/** The messages that a simulated application has sent, until its lane takes them by the rules of {@link Outgoing}. */
public final class Unsent {
    private record Item(Bytes payload, Optional<Ciphertext> ciphertext) {}

    private final Deque<Item> items = new ArrayDeque<>();

    /** An outsider's message comes with its ciphertext. */
    public void add(Bytes payload, Optional<Ciphertext> ciphertext) {
        items.add(new Item(payload, ciphertext));
    }

    public int count() {
        return items.size();
    }

    public List<Bytes> take(int maxBytes, int maxSingleBytes) {
        List<Bytes> taken = new ArrayList<>();
        int room = maxBytes;
        while (!items.isEmpty()
                && items.getFirst().ciphertext().isEmpty()
                && Encoder.sizeOfBytes(nextSize()) <= (taken.isEmpty() ? maxSingleBytes : room)) {
            room -= Encoder.sizeOfBytes(nextSize());
            taken.add(items.removeFirst().payload());
        }
        return taken;
    }

    public Optional<Ciphertext> takeCiphertext(int maxBytes) {
        Optional<Ciphertext> next = Optional.ofNullable(items.peekFirst())
                .flatMap(Item::ciphertext)
                .filter(first -> first.size() <= maxBytes);
        next.ifPresent(taken -> items.removeFirst());
        return next;
    }

    public int nextSize() {
        return items.isEmpty() ? 0 : items.getFirst().payload().size();
    }

    List<Bytes> payloads() {
        return items.stream().map(Item::payload).toList();
    }

    void clear() {
        items.clear();
    }
}
