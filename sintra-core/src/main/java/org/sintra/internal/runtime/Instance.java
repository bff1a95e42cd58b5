package org.sintra.internal.runtime;

import java.io.UncheckedIOException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.journal.Change;
import org.sintra.internal.machine.Archive;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Phase;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.net.Link;
import org.sintra.internal.runtime.Envelope.Purpose;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;

/** One protocol instance at one node, from its opening until its end is on disk. */
public final class Instance<M extends Message, T extends Machine<M>> {
    /** The least time between two requests to one peer to say everything again, which may be megabytes. */
    private static final Duration RESEND_INTERVAL = Duration.ofMillis(100);

    private final Engine engine;
    private final Blueprint<M, T> blueprint;
    private final Voice<M> voice;
    private final Deque<M> ownMessages = new ArrayDeque<>();
    private final List<M> ownEarlyMessages = new ArrayList<>();
    private final Set<Link> linksWithDrops = new LinkedHashSet<>();
    private final Set<Link> linksWithLiveDrops = new LinkedHashSet<>();
    private @Nullable T machine;
    private boolean isResting;
    private boolean hasAdvanced;
    private boolean isResendDue;

    Instance(Engine engine, Recollection<M, T> past) {
        this.engine = engine;
        this.blueprint = past.blueprint;
        this.voice = new Voice<>(engine, past, message -> {
            ownMessages.add(message);
            engine.unsettled(this);
        });
    }

    /** Hands the machine an input, unless it has ended. */
    public void input(Consumer<T> input) {
        engine.turn(() -> {
            if (machine != null) {
                input.accept(machine);
            }
        });
    }

    /** Ends the instance at once and for good, unless it has ended. It leaves no answer. */
    public void abort() {
        if (isResting) {
            return;
        }
        input(running -> {
            // The machine must not take the end of its history for a gap.
            voice.scribe.whenPruned(() -> {});
            voice.scribe.write(Change.Forget::new);
            end(message -> false, new Note.Aborted(), () -> engine.ended(blueprint.id()));
        });
    }

    /** The machine, to look at, until it has ended. */
    public Optional<T> machine() {
        return Optional.ofNullable(machine);
    }

    /** How many messages it is keeping. */
    public int outboxSize() {
        return voice.outbox.size();
    }

    Outbox<M> outbox() {
        return voice.outbox;
    }

    /** Drops the machine as a crash would, and runs the action when all that it has said is on disk. */
    void suspend(Runnable then) {
        input(running -> {
            running.suspend();
            machine = null;
            voice.scribe.whenPruned(() -> {});
            engine.release(blueprint.id());
        });
        engine.turn(() -> voice.scribe.whenDurable(then));
    }

    void start(Recollection<M, T> past, Phase phase) {
        engine.transmitter.links().forEach(this::greet);
        if (phase instanceof Phase.WindingDown) {
            // An earlier machine may have taken messages on these very links.
            engine.transmitter.links().forEach(link -> voice.outbox.signal(link, Purpose.RESEND));
        }
        if (past.notes.outcome().isPresent()) {
            finish(past.notes.outcome().get());
            return;
        }
        machine = blueprint.factory().apply(new InstanceHost(past, phase));
        machine.start(past.said.stream().map(Recollection.Said::message).toList());
        advanced();
    }

    void greet(Link link) {
        voice.outbox.signal(link, Purpose.GREETING);
    }

    void receive(Link link, Decoder body, int packetBytes) throws MalformedException {
        if (machine != null) {
            M message = blueprint.codec().read(body, engine.parties());
            body.end();
            if (offer(link.peer(), message) == Receipt.EARLY) {
                engine.early.hold(blueprint.id(), link, packetBytes, message, () -> offer(link.peer(), message));
            }
        }
    }

    /** Notes that a message on this link was lost, to be asked for when the machine may be able to use it. */
    void dropped(Link link, boolean isLive) {
        (isLive ? linksWithLiveDrops : linksWithDrops).add(link);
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

    boolean isWriting() {
        return voice.scribe.isBusy();
    }

    boolean isNeededBy(int peer) {
        // A broadcast or agreement in which this party has spoken may need its next word.
        boolean isMidway = !blueprint.kind().isChannel() && voice.outbox.size() > 0;
        return voice.outbox.isNeededBy(peer) || (machine != null && (isMidway || machine.isNeededBy(peer)));
    }

    private void advanced() {
        hasAdvanced = true;
        engine.unsettled(this);
    }

    private Receipt offer(int from, M message) {
        return machine == null ? Receipt.DONE : machine.receive(from, message);
    }

    private void offerEarlyMessages() {
        hasAdvanced = false;
        ownMessages.addAll(ownEarlyMessages);
        ownEarlyMessages.clear();
        engine.early.offerAgain(blueprint.id());
        for (Link link : List.copyOf(linksWithLiveDrops)) {
            if (machine != null && !machine.isCatchingUp(link.peer())) {
                linksWithLiveDrops.remove(link);
                linksWithDrops.add(link);
            }
        }
        if (!linksWithDrops.isEmpty() && !isResendDue) {
            isResendDue = true;
            engine.scheduler.after(RESEND_INTERVAL, () -> asInput(this::askAgain));
        }
    }

    private void askAgain() {
        engine.observer.event(Event.RESEND);
        linksWithDrops.forEach(link -> voice.outbox.signal(link, Purpose.RESEND));
        linksWithDrops.clear();
        isResendDue = false;
    }

    private void asInput(Runnable action) {
        input(running -> action.run());
    }

    private void end(Predicate<M> isAnswer, Note last, Runnable whenDurable) {
        machine = null;
        engine.early.discard(blueprint.id());
        voice.withdraw((recipient, message) -> recipient == Host.NOBODY || !isAnswer.test(message));
        voice.write(last);
        voice.scribe.whenDurable(whenDurable);
    }

    private void finish(Bytes outcome) {
        ownMessages.clear();
        ownEarlyMessages.clear();
        engine.answers.put(blueprint.id(), voice.outbox, outcome.size());
        engine.ended(blueprint.id());
        try {
            blueprint.listener().onOutcome(outcome);
        } catch (MalformedException e) {
            throw new UncheckedIOException(Notes.unreadable(blueprint.id(), e));
        }
    }

    private final class InstanceHost implements Host<M> {
        private final Scope scope = blueprint.id().scope(blueprint.kind());
        private final Keyring keyring;
        private final Archive<M> archive;
        private final Phase phase;
        private final Optional<Bytes> comebackNonce;

        InstanceHost(Recollection<M, T> past, Phase phase) {
            this.phase = phase;
            this.keyring = past.startsMute() ? new MuteKeyring(engine.keyring, voice::isMute) : engine.keyring;
            this.archive = new LoggedArchive<>(engine, past, voice, Instance.this::asInput);
            this.comebackNonce = past.comebackNonce;
        }

        @Override
        public Keyring keyring() {
            return keyring;
        }

        @Override
        public Scope scope() {
            return scope;
        }

        @Override
        public void say(int recipient, M message) {
            if (machine != null) {
                voice.say(recipient, message);
            }
        }

        @Override
        public void withdraw(Selector<M> obsolete) {
            voice.withdraw(obsolete);
        }

        @Override
        public void spare(PartySet peers) {
            voice.outbox.spare(peers);
        }

        @Override
        public void retire(Predicate<M> isAnswer, Bytes outcome) {
            end(isAnswer, new Note.Finished(outcome), () -> finish(outcome));
        }

        @Override
        public void rest() {
            isResting = true;
            engine.rested(blueprint.id());
        }

        @Override
        public void whenDurable(Runnable action) {
            voice.scribe.whenDurable(() -> {
                if (machine != null) {
                    action.run();
                }
            });
        }

        @Override
        public Archive<M> archive() {
            return archive;
        }

        @Override
        public Phase phase() {
            return phase;
        }

        @Override
        public Optional<Bytes> comebackNonce() {
            return comebackNonce;
        }

        @Override
        public void unmute() {
            voice.unmute();
        }

        @Override
        public void advanced() {
            Instance.this.advanced();
        }

        @Override
        public void fault(int party, String what) {
            engine.fault(party, blueprint.id(), what);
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
            engine.scheduler.after(delay, () -> asInput(action));
        }

        @Override
        public <R> void offload(Supplier<R> work, Consumer<R> then) {
            engine.scheduler.offload(() -> {
                R result = work.get();
                return () -> asInput(() -> then.accept(result));
            });
        }
    }
}
