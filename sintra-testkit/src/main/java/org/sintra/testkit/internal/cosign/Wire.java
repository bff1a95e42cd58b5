package org.sintra.testkit.internal.cosign;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.cosign.internal.tree.Line;
import org.sintra.cosign.internal.tree.TreeMessage;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.Violation;

/** One end of a simulated connection. Like a socket, it hands a long message to its host's uplink piece by piece. */
final class Wire implements Line {
    private static final int PIECE_BYTES = 256 << 10;

    /** Of TCP, IP and the frame. */
    private static final int OVERHEAD_BYTES = 60;

    private record Outgoing(TreeMessage message, int size, Runnable whenSent) {}

    private final SimulatedWitness owner;
    private final Deque<Outgoing> queue = new ArrayDeque<>();
    private Optional<Listener> listener = Optional.empty();
    private Optional<Wire> peer = Optional.empty();
    private int expectedBytes;
    private int sentBytes;
    private boolean isWriting;
    private long lastArrival;

    Wire(SimulatedWitness owner) {
        this.owner = owner;
    }

    void listen(Listener taker) {
        listener = Optional.of(taker);
    }

    boolean isOpen() {
        return listener.isPresent();
    }

    void connect(Wire other) {
        peer = Optional.of(other);
        writeNext();
    }

    void onGone() {
        Optional<Listener> last = listener;
        listener = Optional.empty();
        queue.clear();
        last.ifPresent(Listener::onGone);
    }

    @Override
    public void send(TreeMessage message, Runnable whenSent) {
        owner.twist(message, twisted -> {
            queue.add(new Outgoing(
                    twisted, OVERHEAD_BYTES + twisted.encode(owner.world.size()).size(), whenSent));
            writeNext();
        });
    }

    @Override
    public void expect(int statementBytes) {
        expectedBytes = statementBytes;
    }

    @Override
    public void hangUp() {
        listener = Optional.empty();
        if (queue.stream().anyMatch(waiting -> waiting.size() > TreeMessage.MAX_HEAD_BYTES)) {
            queue.clear();
        }
        writeNext();
    }

    private void writeNext() {
        Outgoing next = queue.peek();
        if (peer.isEmpty() || isWriting) {
            return;
        }
        if (next != null) {
            int piece = Math.min(PIECE_BYTES, next.size() - sentBytes);
            isWriting = true;
            sentBytes += piece;
            owner.upload(piece, () -> onWritten(next));
        } else if (listener.isEmpty() && !owner.keepsLinesOpen()) {
            travel(Wire::onGone);
        }
    }

    private void onWritten(Outgoing outgoing) {
        isWriting = false;
        if (sentBytes == outgoing.size() && queue.remove(outgoing)) {
            sentBytes = 0;
            travel(other -> other.receive(outgoing.message(), owner));
            if (isOpen()) {
                outgoing.whenSent().run();
            }
        }
        writeNext();
    }

    private void travel(Consumer<Wire> arrival) {
        Wire other = peer.orElseThrow();
        long now = owner.world.timeline.now();
        lastArrival = Math.max(lastArrival, now + owner.world.delay());
        owner.world.timeline.after(lastArrival - now, () -> other.owner.run(() -> arrival.accept(other)));
    }

    private void receive(TreeMessage message, SimulatedWitness sender) {
        if (listener.isPresent()) {
            int size = message instanceof TreeMessage.Task task
                    ? task.statement().map(Bytes::size).orElse(0)
                    : 0;
            Violation.unless(
                    size <= expectedBytes, "limits: %s sends %s a statement that it does not expect", sender, owner);
            owner.world.trace(() -> sender + " -> " + owner + ": " + message);
            owner.chargeHashing(size);
            listener.get().onMessage(message);
        }
    }
}
