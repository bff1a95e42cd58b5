package org.sintra.internal.epoch;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.SecretKeys;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Vault;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.multivalued.ArrayMachine;
import org.sintra.internal.multivalued.MultiValuedMessage;
import org.sintra.internal.runtime.Berth;
import org.sintra.internal.runtime.Continuity;
import org.sintra.internal.runtime.Footing;
import org.sintra.internal.runtime.Survey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;

/** One server through all its epochs: its {@link Keeper} on one thread, and its instances on the protocol thread. */
public final class Party {
    private final Journal journal;
    private final Surroundings around;
    private final Function<ChannelId, Blueprint<?, ?>> standIns;
    private final Custody custody;
    private final Keeper keeper;

    /** Null until a newcomer is let in. It is set on the protocol thread. */
    private volatile @Nullable Continuity continuity;

    private final KeeperHost host = new Host();

    public Party(
            PublicGroup latest,
            SecretKeys secrets,
            PartySpec own,
            Vault vault,
            Journal journal,
            Function<ChannelId, Blueprint<?, ?>> standIns,
            Surroundings around)
            throws IOException {
        this.journal = journal;
        this.around = around;
        this.standIns = standIns;
        this.custody = new Custody(
                latest, secrets.withDoubt(secrets.doubt().with(journal.rejoin(), secrets.epoch())), own, vault, host);
        this.keeper = new Keeper(custody, host);
    }

    /** Called once, on the protocol thread. A member has its {@link #instances} when this returns. */
    public void start() {
        if (custody.secrets().indexIn(custody.latest().keys().lineage()) >= 0) {
            enter(new Membership(custody.latest(), custody.secrets()));
            if (custody.agenda().hasFrozen) {
                instances().orElseThrow().freeze();
            }
        }
        around.onKeeper(Duration.ZERO, keeper::start);
    }

    /** Absent until a newcomer is let in. */
    public Optional<Continuity> instances() {
        return Optional.ofNullable(continuity);
    }

    /** On the keeper's thread. */
    public Optional<Bytes> answer(Bytes request) {
        return keeper.answer(request);
    }

    /** On the keeper's thread. */
    public Order.Answer obey(Order.Wish wish) {
        return keeper.obey(wish);
    }

    private void enter(Membership member) {
        Continuity running = continuity;
        if (running == null) {
            running = new Continuity(
                    Footing.of(member),
                    journal,
                    around.network(),
                    around.scheduler(),
                    around.observer(),
                    Limits.EARLY_BYTES_PER_PEER,
                    standIns);
            continuity = running;
        } else if (running.engine().isStopped()) {
            return;
        } else {
            running.moveTo(Footing.of(member));
        }
        around.relink(member, running.engine());
    }

    private final class Host implements KeeperHost {
        @Override
        public long nowMillis() {
            return around.nowMillis();
        }

        @Override
        public Seed newSeed() {
            return around.newSeed();
        }

        @Override
        public void after(Duration delay, Runnable action) {
            around.onKeeper(delay, action);
        }

        @Override
        public void call(HostAndPort address, Bytes request, Consumer<Optional<Bytes>> then) {
            around.call(address, request, onKeeper(then));
        }

        @Override
        public Consumer<Bytes> agree(Stage stage, Predicate<Bytes> test, Consumer<Bytes> then) {
            InstanceId id =
                    InstanceId.reserved("epoch " + custody.secrets().epoch() + ", agreement " + stage.agreements());
            List<Berth<MultiValuedMessage, ArrayMachine>> berth = new ArrayList<>();
            withInstances(running -> {
                berth.add(running.berthFor(
                        ArrayMachine.blueprint(id, org.sintra.internal.multivalued.Order.COIN, onKeeper(then)),
                        new Berth.Owner() {
                            @Override
                            public void onRefused(Exception cause) {
                                if (cause instanceof IOException) {
                                    around.observer().crashed(cause);
                                }
                            }
                        }));
                berth.get(0).input(machine -> machine.join(test));
                running.open(berth.get(0));
            });
            return value -> withInstances(running -> berth.get(0).input(machine -> machine.propose(value)));
        }

        @Override
        public void linked(Consumer<PartySet> then) {
            int parties = custody.latest().epoch().members().size();
            around.scheduler()
                    .soon(() -> onKeeper(then)
                            .accept(PartySet.where(
                                    parties,
                                    peer -> instances()
                                            .filter(running -> running.engine().isLinked(peer))
                                            .isPresent())));
        }

        @Override
        public void drain(Consumer<Boolean> then) {
            withInstances(running -> onKeeper(then).accept(running.drain()));
        }

        @Override
        public void survey(Consumer<Survey> then) {
            withInstances(running -> running.survey(onKeeper(then)));
        }

        @Override
        public void thaw() {
            withInstances(Continuity::thaw);
        }

        @Override
        public void windDown(Map<ChannelId, List<Bytes>> evidence, Consumer<Continuity.End> listener) {
            withInstances(running -> running.windDown(evidence, onKeeper(listener)));
        }

        @Override
        public void moveTo(Membership member) {
            afterTurn(() -> enter(member));
        }

        @Override
        public void onFollowed(PublicGroup latest) {
            around.onFollowed(latest);
        }

        @Override
        public void fault(int party, String what) {
            withInstances(running -> around.observer().fault(party, what));
        }

        @Override
        public void warn(String what) {
            around.warn(what);
        }

        private void withInstances(Consumer<Continuity> action) {
            afterTurn(() -> instances().ifPresent(action));
        }

        /** By the end of the keeper's turn, all that an action rests on is stored. */
        private void afterTurn(Runnable action) {
            around.onKeeper(Duration.ZERO, () -> around.scheduler().soon(action));
        }

        private <T> Consumer<T> onKeeper(Consumer<T> action) {
            return result -> around.onKeeper(Duration.ZERO, () -> action.accept(result));
        }
    }
}
