package org.sintra.internal.runtime;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Phase;

/**
 * The place of one instance in a running node. Its machine is dropped and started again from the journal whenever the keys or
 * its {@link Phase} change, and its owner notices only a pause. Not thread-safe.
 */
public final class Berth<M extends Message, T extends Machine<M>> {
    /** Whoever has opened the instance. All calls are made on the protocol thread. */
    public interface Owner {
        Owner NOBODY = new Owner() {};

        /** A machine has started, or waits for the next term. */
        default void onOpened(boolean isMute) {}

        /** The instance cannot go on, because of an {@link IllegalStateException} or an {@link IOException}. */
        default void onRefused(Exception cause) {}

        /** As {@link Observer#ended}. */
        default void onEnded() {}

        /** As {@link Observer#rested}. */
        default void onRested() {}
    }

    /** Where and how a machine is to run. */
    record Setting(Engine engine, Footing footing, Phase phase) {}

    final Blueprint<M, T> blueprint;
    final Owner owner;
    private final Continuity node;

    /** What a channel's next machine has yet to get; or all that a broadcast or agreement has been given, for each of its machines. */
    private final List<Consumer<T>> inputs = new ArrayList<>();

    private @Nullable Instance<M, T> instance;
    private @Nullable Setting setting;
    private Optional<Runnable> whenVacated = Optional.empty();
    private boolean isBusy;
    private boolean isAborted;

    Berth(Continuity node, Blueprint<M, T> blueprint, Owner owner) {
        this.node = node;
        this.blueprint = blueprint;
        this.owner = owner;
    }

    /** Hands the machine an input, unless it has ended. */
    public void input(Consumer<T> input) {
        if (instance == null || !blueprint.kind().isChannel()) {
            inputs.add(input);
        }
        if (instance != null) {
            instance.input(input);
        }
    }

    /** As {@link Instance#abort}, as soon as there is a machine. */
    public void abort() {
        isAborted = true;
        if (instance != null) {
            instance.abort();
        }
    }

    /** The machine, to look at, if one runs. */
    public Optional<T> machine() {
        return Optional.ofNullable(instance).flatMap(Instance::machine);
    }

    /** As {@link Machine#drain}. One that is being loaded may have messages in its journal. */
    boolean drain() {
        return machine().map(Machine::drain).orElse(!isBusy);
    }

    /** Whether it has no machine, and neither reads nor writes. */
    boolean isStill() {
        return instance == null && !isBusy;
    }

    /** Stops the machine for good, and runs the action when its log is free. */
    void vacate(Runnable then) {
        whenVacated = Optional.of(then);
        settle();
    }

    /** Takes the place of a berth that nobody owns. */
    void succeed(Berth<?, ?> earlier) {
        isBusy = true;
        earlier.vacate(this::resume);
    }

    /** Takes the next step towards running as the node now wants it to. */
    void settle() {
        Optional<Setting> wanted = wanted();
        if (isBusy || (instance != null && wanted.equals(Optional.ofNullable(setting)))) {
            return;
        }
        if (instance != null) {
            Instance<M, T> old = instance;
            instance = null;
            isBusy = true;
            old.suspend(this::resume);
        } else if (wanted.isPresent()) {
            load(wanted.get());
        } else {
            Runnable next = whenVacated.orElse(() -> owner.onOpened(false));
            whenVacated = whenVacated.map(done -> () -> {});
            next.run();
            node.onStill();
        }
    }

    private Optional<Setting> wanted() {
        return whenVacated.isPresent() ? Optional.empty() : node.settingFor(this);
    }

    private void resume() {
        isBusy = false;
        settle();
    }

    private void load(Setting target) {
        isBusy = true;
        target.engine().scheduler.read(() -> {
            try {
                Recollection<M, T> past = Recollection.load(blueprint, node.journal, target.footing());
                return () -> onLoaded(target, past);
            } catch (IOException | IllegalStateException e) {
                return () -> {
                    node.onRefused(this, e);
                    resume();
                };
            }
        });
    }

    private void onLoaded(Setting target, Recollection<M, T> past) {
        isBusy = false;
        if (!wanted().equals(Optional.of(target))) {
            settle();
            return;
        }
        setting = target;
        Instance<M, T> opened = target.engine().open(past, target.phase());
        instance = opened;
        owner.onOpened(past.startsMute());
        List<Consumer<T>> due = List.copyOf(inputs);
        if (blueprint.kind().isChannel()) {
            inputs.clear();
        }
        due.forEach(opened::input);
        if (node.isDraining()) {
            drain();
        }
        if (isAborted) {
            opened.abort();
        }
    }
}
