package org.sintra.internal.runtime;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.net.Link;
import org.sintra.internal.runtime.Envelope.Purpose;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

/** One protocol instance at one node: its machine while that runs, and what it has said. */
public final class Instance<M extends Message, T extends Machine<M>> {
    /** The least time between two requests to one peer to say everything again, which may be megabytes. */
    private static final Duration RESEND_INTERVAL = Duration.ofMillis(100);

    private final Engine engine;
    private final InstanceId id;
    private final InstanceKind kind;
    private final Blueprint.Codec<M> codec;
    private final Outbox<M> outbox;

    /** This party's messages to itself. A journal would hold them back here, with the outbox, until they are on disk. */
    private final Deque<M> ownMessages = new ArrayDeque<>(0);

    private final List<M> ownEarlyMessages = new ArrayList<>();
    private final Set<Link> linksWithDrops = new LinkedHashSet<>();
    private @Nullable T machine;
    private PartySet heardFrom = PartySet.EMPTY;
    private boolean hasAdvanced;
    private boolean isResendDue;
    private boolean isAborted;

    Instance(Engine engine, Blueprint<M, T> blueprint) {
        this.engine = engine;
        this.id = blueprint.id();
        this.kind = blueprint.kind();
        this.codec = blueprint.codec();
        this.outbox = new Outbox<>(id, kind, engine.transmitter);
    }

    /** Hands the machine an input, unless it has ended. */
    public void input(Consumer<T> input) {
        engine.turn(() -> {
            if (machine != null) {
                input.accept(machine);
            }
        });
    }

    /** Ends the instance at once. Its id stays taken, and it leaves no answer unless it had one already. */
    public void abort() {
        if (machine != null) {
            isAborted = true;
            engine.turn(() -> retire(message -> false));
        }
    }

    /** The machine, to look at, until it has ended. */
    public Optional<T> machine() {
        return Optional.ofNullable(machine);
    }

    /** How many messages it is keeping for its peers. */
    public int outboxSize() {
        return outbox.size();
    }

    void start(Function<Host<M>, T> factory) {
        machine = factory.apply(new InstanceHost());
        engine.transmitter.links().forEach(link -> outbox.signal(link, Purpose.GREETING));
    }

    void linkUp(Link link) {
        outbox.signal(link, Purpose.GREETING);
        outbox.rewind(link);
    }

    void receive(Link link, Envelope envelope, Decoder body, int packetBytes) throws MalformedException {
        int from = link.peer();
        heardFrom = heardFrom.with(from);
        if (envelope.kind() != kind) {
            fault(from, "runs it as " + envelope.kind().inWords() + ", but this party as " + kind.inWords());
        } else if (envelope.purpose() != Purpose.MESSAGE) {
            body.end();
            if (envelope.purpose() == Purpose.RESEND || machine == null) {
                outbox.rewind(link);
            }
        } else if (machine != null) {
            M message = codec.read(body, engine.parties());
            body.end();
            if (offer(from, message) == Receipt.EARLY) {
                engine.early.hold(id, link, packetBytes, () -> offer(from, message));
            }
        }
    }

    /** Notes that a message on this link was lost, to be asked for when the machine may be able to use it. */
    void dropped(Link link) {
        linksWithDrops.add(link);
    }

    void advanced() {
        hasAdvanced = true;
        engine.unsettled(this);
    }

    /** Feeds the machine its own messages and those that were early, until it has nothing more to take. */
    void settle() {
        while (machine != null && (hasAdvanced || !ownMessages.isEmpty())) {
            M own = ownMessages.poll();
            if (own == null) {
                offerEarlyMessages();
            } else if (offer(engine.self(), own) == Receipt.EARLY) {
                ownEarlyMessages.add(own);
            }
        }
    }

    boolean isNeededBy(int peer) {
        if (isAborted) {
            return false;
        }
        return !heardFrom.contains(peer)
                || (machine != null && machine.isNeededBy(peer))
                || Arrays.stream(Traffic.values()).anyMatch(traffic -> outbox.hasUnsent(new Link(peer, traffic)));
    }

    private Receipt offer(int from, M message) {
        return machine == null ? Receipt.DONE : machine.receive(from, message);
    }

    private void offerEarlyMessages() {
        hasAdvanced = false;
        ownMessages.addAll(ownEarlyMessages);
        ownEarlyMessages.clear();
        engine.early.offerAgain(id);
        if (!linksWithDrops.isEmpty() && !isResendDue) {
            isResendDue = true;
            after(RESEND_INTERVAL, this::askAgain);
        }
    }

    private void askAgain() {
        engine.observer.event(Event.RESEND);
        linksWithDrops.forEach(link -> outbox.signal(link, Purpose.RESEND));
        linksWithDrops.clear();
        isResendDue = false;
    }

    private void after(Duration delay, Runnable action) {
        engine.scheduler.after(delay, () -> input(running -> action.run()));
    }

    private void fault(int party, String what) {
        engine.observer.fault(party, "in " + id + ": " + what);
    }

    private void retire(Predicate<M> isAnswer) {
        machine = null;
        ownMessages.clear();
        ownEarlyMessages.clear();
        outbox.withdraw((recipient, message) -> !isAnswer.test(message));
        engine.retired(id, this);
    }

    private final class InstanceHost implements Host<M> {
        @Override
        public Keyring keyring() {
            return engine.keyring;
        }

        @Override
        public Scope scope() {
            return id.scope(kind);
        }

        @Override
        public void say(int recipient, M message) {
            if (recipient != engine.self()) {
                outbox.add(recipient, message);
            }
            if (recipient == engine.self() || recipient == EVERYONE) {
                ownMessages.add(message);
                engine.unsettled(Instance.this);
            }
        }

        @Override
        public void withdraw(Selector<M> obsolete) {
            outbox.withdraw(obsolete);
        }

        @Override
        public void retire(Predicate<M> isAnswer) {
            Instance.this.retire(isAnswer);
        }

        @Override
        public void advanced() {
            Instance.this.advanced();
        }

        @Override
        public void fault(int party, String what) {
            Instance.this.fault(party, what);
        }

        @Override
        public void note(Event event) {
            engine.observer.event(event);
        }

        @Override
        public Duration hedgeDelay() {
            return engine.scheduler.hedgeDelay(engine.roundTrips.toQuorum());
        }

        @Override
        public void after(Duration delay, Runnable action) {
            Instance.this.after(delay, action);
        }

        @Override
        public <R> void offload(Supplier<R> work, Consumer<R> then) {
            engine.scheduler.offload(() -> {
                R result = work.get();
                return () -> input(running -> then.accept(result));
            });
        }
    }
}
