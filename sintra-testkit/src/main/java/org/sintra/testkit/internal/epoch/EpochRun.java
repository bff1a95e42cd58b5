package org.sintra.testkit.internal.epoch;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.hash.HashCode;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.crypto.internal.rsa.SafePrimes;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.Lineup;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.NewcomerFolders;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.Proposal;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.SecretKeys;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.run.Plan;
import org.sintra.testkit.internal.run.Tale;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Violation;

/**
 * One group through a few refreshes and changes of membership, all drawn from a seed. Every term may have t Byzantine parties; any
 * party may be killed, also while it stores its keys; and one may sleep. It checks that:
 *
 * <ul>
 *   <li>every move ends, all parties store the same epochs, and no honest party is blamed;
 *   <li>no party gives a receipt for a part that it has not stored;
 *   <li>the channels lose, repeat and reorder nothing, and have no gap without a change of membership;
 *   <li>the last parties' shares decrypt a ciphertext from the first epoch, and sign under its key.
 * </ul>
 */
public final class EpochRun {
    private static final long POLL_MICROS = 100 * Timeline.MILLISECOND;
    private static final long STEP_MICROS = 60_000 * Timeline.MILLISECOND;
    private static final Bytes MESSAGE = Bytes.utf8("from the first epoch");
    private static final List<InstanceKind> CHANNELS =
            Stream.of(InstanceKind.values()).filter(InstanceKind::isChannel).toList();

    /** Of a key that is quick to work with, and that no real group may have. */
    private static final Supplier<List<BigInteger>> PRIMES = Suppliers.memoize(() -> IntStream.range(0, 2)
            .mapToObj(seed -> SafePrimes.find(Modulus.FEWEST_BITS / 2, DealtKeys.seeded(seed), () -> {}))
            .toList());

    /** How a run went. */
    public record Result(long seed, Optional<Violation> violation, Multiset<Feat> feats) implements Tale {}

    private final Site site;
    private final Random random;
    private final Optional<Cheat> cheat;
    private final PublicGroup founding;
    private List<Server> members = new ArrayList<>();
    private long epoch;

    private EpochRun(long seed, @Nullable Consumer<String> tracer) {
        this.random = Plan.randomFor(seed, "epochs");
        InstanceKind kind = channelOf(seed);
        this.site = new Site(random, List.of(new ChannelId(new InstanceId(kind.inWords()), kind)), tracer);
        this.cheat = cheatOf(seed);
        GroupSpec spec = GroupSpec.loopback(
                        "simulation", IntStream.rangeClosed(1, size()).boxed().toList())
                .withSigning(true);
        List<Membership> dealt = Dealer.deal(
                        spec, DealtKeys.seeded(random.nextInt()), PRIMES.get().iterator())
                .members();
        this.founding = dealt.get(0).group();
        Set<Integer> byzantine =
                Set.copyOf(some(IntStream.range(0, dealt.size()).boxed().toList(), spec.faults()));
        for (Membership member : dealt) {
            members.add(add(
                    founding, member.secrets(), spec.parties().get(member.self()), byzantine.contains(member.self())));
        }
        site.trace(() -> "seed " + seed + ": " + members + " on a " + kind.inWords()
                + cheat.map(chosen -> ", " + chosen + " at " + byzantine).orElse(""));
    }

    /** {@code tracer}, if there is one, takes a line for each thing that happens to keys and messages. */
    public static Result run(long seed, @Nullable Consumer<String> tracer) {
        EpochRun run = new EpochRun(seed, tracer);
        try {
            run.play();
            return new Result(seed, Optional.empty(), run.site.feats);
        } catch (Violation broken) {
            run.site.trace(() -> "VIOLATION of " + broken.getMessage());
            return new Result(seed, Optional.of(broken), run.site.feats);
        }
    }

    /** How the Byzantine parties of a seed's run behave. A run without any has a party that sleeps. */
    public static Optional<Cheat> cheatOf(long seed) {
        List<Cheat> cheats = List.of(Cheat.values());
        int way = Math.floorMod(seed / CHANNELS.size(), cheats.size() + 2);
        return way < cheats.size() ? Optional.of(cheats.get(way)) : Optional.empty();
    }

    static InstanceKind channelOf(long seed) {
        return CHANNELS.get(Math.floorMod(seed, CHANNELS.size()));
    }

    private void play() {
        Hash label = Hash.of();
        Ciphertext ciphertext =
                founding.encryptor(DealtKeys.seeded(random.nextInt())).encrypt(label, MESSAGE);
        Optional<Server> sleeper =
                cheat.isEmpty() ? Optional.of(some(members, 1).get(0)) : Optional.empty();
        members.stream().filter(server -> !sleeper.equals(Optional.of(server))).forEach(Server::start);
        boolean changes = random.nextInt(3) > 0;
        for (int moves = 1 + random.nextInt(3); moves > 0; moves--) {
            long until = site.timeline.now() + random.nextInt(500) * Timeline.MILLISECOND;
            await("a pause", () -> site.timeline.now() >= until);
            move(changes && random.nextBoolean(), sleeper);
        }
        sleeper.ifPresent(Server::start);
        List<Server> honest = members.stream().filter(Server::isHonest).toList();
        await(
                "recovery",
                () -> honest.stream()
                        .allMatch(server -> server.isIn(epoch)
                                && server.secrets().stake().orElseThrow().hasRows()));
        await(
                "erasure",
                () -> site.servers.stream()
                        .filter(server -> !members.contains(server) && server.isHonest())
                        .allMatch(server -> server.secrets().stake().isEmpty()));
        List<User> users =
                honest.stream().flatMap(server -> server.users.stream()).toList();
        users.forEach(User::windUp);
        await(
                "the last messages",
                () -> users.stream().allMatch(reader -> users.stream().allMatch(reader::hasReadTheLastOf)));
        checkKeys(some(honest, honest.get(0).group().epoch().quorums().oneHonest()), label, ciphertext);
    }

    private void move(boolean isChange, Optional<Server> sleeper) {
        List<Server> old = members;
        List<Server> awake = old.stream()
                .filter(server -> server.isHonest() && !sleeper.equals(Optional.of(server)))
                .toList();
        await("all who are awake", () -> awake.stream().allMatch(server -> server.isIn(epoch)));
        PublicGroup group = awake.get(0).group();
        Order.Wish wish = isChange ? Order.Wish.approve(propose(group)) : Order.Wish.REFRESH;
        List<Server> wishers =
                isChange ? awake : some(awake, group.epoch().quorums().oneHonest());
        site.expect(Lists.transform(members, Server::name));
        site.trace(() -> (isChange ? "change to " : "refresh among ") + members);
        site.feats.add(isChange ? Feat.CHANGE : Feat.REFRESH);
        for (Server victim : some(site.servers.stream().filter(Server::isUp).toList(), random.nextInt(4))) {
            if (random.nextBoolean()) {
                victim.dieAtAKeyWrite();
            } else {
                site.timeline.after(random.nextInt(2000) * Timeline.MILLISECOND, victim::restartSoon);
            }
        }
        long from = epoch++;
        await("epoch " + epoch, () -> {
            wishers.stream()
                    .filter(server ->
                            server.isIn(from) && server.group().epoch().number() == from)
                    .forEach(server -> server.obey(wish));
            return members.stream().anyMatch(server -> server.isHonest() && server.isIn(epoch));
        });
    }

    /** Keeps some of the parties, in any order, and starts the newcomers. One may take a leaver's name. */
    private Proposal propose(PublicGroup group) {
        int size = size();
        int faults = Quorums.mostFaults(size);
        List<Server> old = members;
        List<Server> next = some(old, random.nextInt(4) == 0 ? 0 : Math.min(size - 1, old.size() - random.nextInt(2)));
        some(next.stream().filter(server -> !server.isHonest()).toList(), Integer.MAX_VALUE).stream()
                .skip(faults)
                .forEach(next::remove);
        site.feats.add(Feat.WHOLLY_NEW_PARTIES, next.isEmpty() ? 1 : 0);
        Deque<String> freeNames = old.stream()
                .filter(server -> !next.contains(server) && random.nextInt(3) == 0)
                .map(Server::name)
                .collect(Collectors.toCollection(ArrayDeque::new));
        Map<String, PartyKey> newcomers = new HashMap<>();
        while (next.size() < size) {
            int port = site.servers.size() + 1;
            PartySpec party = PartySpec.parse(
                    freeNames.isEmpty() ? "newcomer-" + port : freeNames.remove(),
                    "127.0.0.1:" + port,
                    Optional.empty());
            Server newcomer = add(
                    group,
                    NewcomerFolders.draw(group, party.name(), random),
                    party,
                    next.stream().filter(server -> !server.isHonest()).count() < faults);
            newcomers.put(party.name(), newcomer.secrets().identity().key());
            site.timeline.after(random.nextInt(500) * Timeline.MILLISECOND, newcomer::start);
            next.add(newcomer);
        }
        members = some(next, size);
        return new Proposal(
                new Lineup(
                        faults,
                        members.stream()
                                .map(server -> new Lineup.Seat(server.name(), server.own.address()))
                                .collect(toImmutableList())),
                ImmutableSortedMap.copyOf(newcomers));
    }

    private void checkKeys(List<Server> holders, Hash label, Ciphertext ciphertext) {
        List<Membership> parties = holders.stream()
                .map(server -> new Membership(server.group(), server.secrets()))
                .toList();
        Decryptor decryptor = parties.get(0).keyring().decryptor();
        Optional<Bytes> plaintext = decryptor
                .check(label, ciphertext)
                .flatMap(header -> decryptor.decrypt(
                        decryptor.combine(
                                header,
                                parties.stream()
                                        .map(party ->
                                                party.keyring().decryptor().release(List.of(header)))
                                        .toList()),
                        ciphertext));
        Violation.unless(
                plaintext.equals(Optional.of(MESSAGE)),
                "keys: %s cannot decrypt what was encrypted in the first epoch",
                holders);
        HashCode digest = Modulus.digestOf(MESSAGE.unwrap());
        Optional<byte[]> signature = parties.get(0)
                .group()
                .signingShares()
                .signatureFrom(
                        digest,
                        parties.stream()
                                .map(party -> party.signForClient(digest).unwrap())
                                .toList());
        Violation.unless(
                signature
                        .filter(made -> founding.signingShares().key().modulus().verify(digest, made))
                        .isPresent(),
                "keys: %s cannot sign under the first epoch's key",
                holders);
    }

    private Server add(PublicGroup group, SecretKeys secrets, PartySpec own, boolean isByzantine) {
        Server server = new Server(site, group, secrets, own, cheat.filter(way -> isByzantine));
        site.servers.add(server);
        return server;
    }

    private int size() {
        return List.of(4, 4, 4, 5, 7).get(random.nextInt(5));
    }

    /** So many of them, or all, in any order. */
    private <T> List<T> some(List<T> all, int count) {
        List<T> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, random);
        return new ArrayList<>(shuffled.subList(0, Math.min(count, all.size())));
    }

    private void await(String what, BooleanSupplier condition) {
        long deadline = site.timeline.now() + STEP_MICROS;
        while (!condition.getAsBoolean()) {
            Violation.unless(site.timeline.now() < deadline, "liveness: the run has waited in vain for %s", what);
            long poll = site.timeline.now() + POLL_MICROS;
            while (site.timeline.now() < poll && site.timeline.step()) {
                // Each step runs an event.
            }
        }
    }
}
