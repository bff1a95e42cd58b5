package org.sintra.cosign.internal.tree;

import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.cosign.internal.bls.Libraries;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.internal.wire.Bytes;

/** The machine of witness 0. The test plays all that is around it, and moves its clock. No check ever ends. */
final class Stage implements TreeHost {
    /** Subtrees have three members. */
    static final List<Cosigner> WITNESSES = draw(7);

    static final Bytes NONCE = Bytes.wrap(new byte[Call.NONCE_BYTES]);

    /** The machine's end of a connection. */
    static final class End implements Line {
        final List<TreeMessage> sent = new ArrayList<>();
        boolean isOpen = true;

        @Override
        public void send(TreeMessage message, Runnable whenSent) {
            // Like a socket, it keeps no statement that has left.
            if (!(message instanceof TreeMessage.Task)) {
                sent.add(message);
            }
        }

        @Override
        public void expect(int statementBytes) {}

        @Override
        public void hangUp() {
            isOpen = false;
        }
    }

    /** A connection, and what hears the test on it. */
    record Link(End end, Line.Listener listener) {
        Link say(TreeMessage message) {
            listener.onMessage(message);
            return this;
        }

        boolean isOpen() {
            return end.isOpen;
        }
    }

    private record Timer(Duration due, int order, Runnable action) {}

    final List<Link> dialled = new ArrayList<>();
    final List<Bytes> checked = new ArrayList<>();
    final TreeMachine machine;

    private final Queue<Timer> timers =
            new PriorityQueue<>(Comparator.comparing(Timer::due).thenComparingInt(Timer::order));
    private Duration now = Duration.ZERO;
    private int timersSet;

    Stage(List<Cosigner> witnesses) {
        machine = new TreeMachine(this, witnesses.get(0));
    }

    static List<Cosigner> draw(int count) {
        Random random = new Random(count);
        return Cosigner.draw(
                Libraries.fastest(), Collections.nCopies(count, HostAndPort.fromParts("unused", 1)), () -> {
                    byte[] seed = new byte[BlsSecret.BYTES];
                    random.nextBytes(seed);
                    return seed;
                });
    }

    Link connect() {
        End end = new End();
        return new Link(end, machine.accept(end));
    }

    Link lastDialled() {
        return dialled.get(dialled.size() - 1);
    }

    void pass(Duration time) {
        Duration until = now.plus(time);
        while (!timers.isEmpty() && timers.element().due().compareTo(until) <= 0) {
            Timer next = timers.remove();
            now = next.due();
            next.action().run();
        }
        now = until;
    }

    @Override
    public Line dial(int witness, Line.Listener listener) {
        End end = new End();
        dialled.add(new Link(end, listener));
        return end;
    }

    @Override
    public void after(Duration delay, Runnable action) {
        timers.add(new Timer(now.plus(delay), timersSet++, action));
    }

    @Override
    public void check(int root, Bytes statement, Consumer<Vote> then) {
        checked.add(statement);
    }

    @Override
    public void fault(int witness, String what) {}

    @Override
    public void turnedAway(String why) {}
}
