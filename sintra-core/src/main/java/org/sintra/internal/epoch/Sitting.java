package org.sintra.internal.epoch;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.Identity;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** What the steps of one party's ceremony in one epoch have in common. */
final class Sitting {
    /** How long a party that has enough for a step waits for those who are merely slow. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    final PublicGroup group;
    final Epoch epoch;
    final Hash epochHash;
    final Identity identity;

    /** Its index among the old parties, or −1 for a newcomer. */
    final int self;

    final Agenda agenda;
    final Board board;
    final KeeperHost host;
    private final Supplier<Optional<Stake>> stake;
    private final Rounds rounds;
    private final Consumer<Runnable> asTurn;
    private final Map<Stage, Consumer<Bytes>> agreements = new EnumMap<>(Stage.class);
    private final Set<Stage> proposedIn = EnumSet.noneOf(Stage.class);
    private final Map<Stage, Boolean> isOverdue = new EnumMap<>(Stage.class);

    /** Whether the agenda must be stored before anything that has been published leaves. */
    boolean isUnsaved;

    /** {@code asTurn} runs an action and all that follows from it, unless the epoch is over. */
    Sitting(
            PublicGroup group,
            Identity identity,
            Agenda agenda,
            KeeperHost host,
            Supplier<Optional<Stake>> stake,
            Rounds rounds,
            Consumer<Runnable> asTurn) {
        this.group = group;
        this.epoch = group.epoch();
        this.epochHash = epoch.hash();
        this.identity = identity;
        this.self = epoch.keys().indexOf(identity.key());
        this.agenda = agenda;
        this.board = new Board(epochHash);
        this.host = host;
        this.stake = stake;
        this.rounds = rounds;
        this.asTurn = asTurn;
    }

    boolean isOld() {
        return self >= 0;
    }

    /** An old party's in this epoch. */
    Stake stake() {
        return stake.get().orElseThrow();
    }

    Seed seedFor(Motion motion) {
        return agenda.seeds.computeIfAbsent(motion.hash(), unused -> {
            isUnsaved = true;
            return host.newSeed();
        });
    }

    /** A newcomer keeps the keys that were approved. */
    Identity nextIdentity(Motion motion) {
        return isOld() ? nextIdentity(seedFor(motion)) : identity;
    }

    static Identity nextIdentity(Seed seed) {
        return new Identity(seed.child("identity"));
    }

    void publish(Topic topic, Bytes body) {
        board.publish(identity, topic, body);
    }

    /** Wraps what the host is to call back. */
    <T> Consumer<T> inTurn(Consumer<T> action) {
        return result -> asTurn.accept(() -> action.accept(result));
    }

    void after(Duration delay, Runnable action) {
        host.after(delay, () -> asTurn.accept(action));
    }

    /**
     * Takes part in the agreement that ends a stage, and proposes as soon as it can.
     *
     * @param outcomeOf what a proposal comes to, if it is valid. It is pure
     */
    void agree(Stage stage, Function<Bytes, Optional<Bytes>> outcomeOf, Supplier<Optional<Bytes>> proposal) {
        Consumer<Bytes> agreement = agreements.computeIfAbsent(
                stage,
                unused -> host.agree(
                        stage,
                        value -> outcomeOf.apply(value).isPresent(),
                        inTurn(value -> decide(stage, outcomeOf.apply(value).orElseThrow()))));
        if (!proposedIn.contains(stage)) {
            proposal.get().ifPresent(value -> {
                proposedIn.add(stage);
                agreement.accept(value);
            });
        }
    }

    void decide(Stage stage, Bytes outcome) {
        if (agenda.stage() == stage) {
            agenda.decisions.add(outcome);
            isUnsaved = true;
        }
    }

    boolean isUp(Contact party) {
        return party.key().equals(identity.key()) || rounds.isUp(party);
    }

    boolean goesOnWithout(Stream<PartyKey> missing) {
        return goesOnWithout(missing, GRACE);
    }

    /** Whether to stop waiting for some parties: because none of them can be reached, or it has waited for so long in this stage. */
    boolean goesOnWithout(Stream<PartyKey> missing, Duration patience) {
        Stage stage = agenda.stage();
        if (missing.noneMatch(party -> party.equals(identity.key()) || rounds.isReachable(party))) {
            return true;
        }
        if (isOverdue.putIfAbsent(stage, false) == null) {
            after(patience, () -> isOverdue.put(stage, true));
        }
        return requireNonNull(isOverdue.get(stage));
    }
}
