package org.sintra.internal.epoch;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.bytes;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.hashes;
import static org.sintra.testkit.codec.Values.numbers;
import static org.sintra.testkit.codec.Values.party;
import static org.sintra.testkit.codec.Values.payloads;
import static org.sintra.testkit.codec.Values.texts;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.net.HostAndPort;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.crypto.internal.proactive.Holding;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.crypto.internal.rsa.SafePrimes;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.Lineup;
import org.sintra.internal.keys.Commitments;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.Proposal;
import org.sintra.internal.keys.SealedEpoch;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Claim;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.codec.Codec;
import org.sintra.testkit.internal.world.DealtKeys;

/** What parties send each other, and store, on the way from one epoch to the next. */
public final class EpochCodecs {
    private static final List<String> NAMES = List.of("a", "Zürich", "party-2", "東京 3");
    private static final List<String> HOSTS = List.of("127.0.0.1", "example.org", "2001:db8::1", "h");
    private static final List<BigInteger> PRIMES = IntStream.range(0, 2)
            .mapToObj(seed -> SafePrimes.find(Modulus.FEWEST_BITS / 2, DealtKeys.seeded(seed), () -> {}))
            .toList();

    private EpochCodecs() {}

    /** Those that hold no group element, and so are quick to read. */
    public static List<Codec<?>> messages() {
        Arbitrary<Order.Answer> answers = combine(numbers(), flags(), texts(0)).as(Order.Answer::new);
        Arbitrary<Card> cards = combine(hashes(), keys(), signatures()).as(Card::new);
        Arbitrary<Plan> plans = combine(motions(), few(keys(), 1)).as(Plan::new);
        Arbitrary<Dealt> dealings = combine(party(Limits.MAX_PARTIES), hashes()).as(Dealt::new);
        Arbitrary<Claim> claims = combine(channels(), payloads()).as(Claim::new);
        Arbitrary<News> news = combine(
                        sealedEpochs().list().ofMaxSize(1),
                        payloads().optional(0.5),
                        few(notices(), 0),
                        few(parcels(), 0))
                .as(News::new);
        return List.of(
                Codec.of("inquiry", inquiries(), Errand::encode, input -> Decoder.decode(input, Errand::read)),
                Codec.of("order", orders(), Errand::encode, input -> Decoder.decode(input, Errand::read)),
                Codec.of("answer", answers, Order.Answer::encode, input -> Decoder.decode(input, Order.Answer::read)),
                Codec.of("news", news, News::encode, input -> Decoder.decode(input, News::read)),
                Codec.wire("notice", notices(), Notice::write, Notice::read),
                Codec.wire("parcel", parcels(), Parcel::write, Parcel::read),
                Codec.wire("backing", backings(), Backing::write, Backing::read),
                Codec.of("card", cards, Card::encode, input -> Decoder.decode(input, Card::read)),
                Codec.of("plan", plans, Plan::encode, input -> Decoder.decode(input, Plan::read)),
                Codec.of("motion", motions(), Motion::encode, input -> Decoder.decode(input, Motion::read)),
                Codec.wire("dealt", dealings, Dealt::write, Dealt::read),
                Codec.wire("proposal", proposals(), Proposal::write, Proposal::read),
                Codec.wire("ending", endings(), Ending::write, Ending::read),
                Codec.wire("claim", claims, Claim::write, Claim::read),
                Codec.wire("epoch", epochs(), Epoch::write, Epoch::read),
                Codec.wire("sealed epoch", sealedEpochs(), SealedEpoch::write, SealedEpoch::read));
    }

    /** Those that hold commitments. */
    public static List<Codec<?>> sharings() {
        Arbitrary<Stake> small = stakesOf(List.of(KeyCodecs.members(1), KeyCodecs.members(2)));
        Arbitrary<Stake> stakes = stakesOf(List.of(withRsaKey(1), withRsaKey(4)));
        return List.of(
                Codec.of(
                        "commitments",
                        stakes.map(Stake::commitments),
                        Commitments::encode,
                        input -> Decoder.decode(input, Commitments::read)),
                Codec.wire("stake", stakes, Stake::write, Stake::read),
                // No bytes stand for an agenda that has never been written.
                Codec.of("agenda", agendas(small), Agenda::encode, input -> {
                            if (input.size() == 0) {
                                throw new MalformedException("there is no agenda");
                            }
                            return Agenda.decode(input);
                        })
                        .comparedBy(EpochCodecs::fields));
    }

    public static List<Codec<?>> all() {
        return Stream.concat(messages().stream(), sharings().stream()).toList();
    }

    private static Arbitrary<Errand> inquiries() {
        Arbitrary<Bytes> keyOrNone = Arbitraries.oneOf(Arbitraries.just(Bytes.EMPTY), bytes(Hash.BYTES, Hash.BYTES));
        return combine(
                        hashes(),
                        numbers(),
                        flags().tuple2(),
                        keyOrNone.tuple3(),
                        Arbitraries.of(Stage.class),
                        few(bytes(Inquiry.TAG_BYTES, Inquiry.TAG_BYTES), 0),
                        few(hashes(), 0))
                .as((group, epoch, flags, keys, stage, held, needs) -> new Inquiry(
                        group,
                        epoch,
                        flags.get1(),
                        keys.get1(),
                        stage,
                        flags.get2(),
                        held,
                        needs,
                        keys.get2(),
                        keys.get3()));
    }

    private static Arbitrary<Errand> orders() {
        Arbitrary<Order.Wish> wishes = combine(
                        Arbitraries.of(Order.Kind.class), proposals().optional(0.5))
                .as(Order.Wish::new);
        return combine(hashes(), numbers(), numbers(), wishes, signatures()).as(Order::new);
    }

    private static Arbitrary<Notice> notices() {
        return combine(
                        Arbitraries.of(Topic.class),
                        bytes(Notice.AUTHOR_BYTES, Notice.AUTHOR_BYTES),
                        payloads(),
                        signatures())
                .as(Notice::new);
    }

    private static Arbitrary<Parcel> parcels() {
        return combine(hashes(), party(Limits.MAX_PARTIES), payloads().optional(0.5), payloads())
                .as(Parcel::new);
    }

    private static Arbitrary<Backing> backings() {
        return combine(payloads(), signaturesByParty(1)).as(Backing::new);
    }

    private static Arbitrary<Motion> motions() {
        return proposals().optional(0.7).map(Motion::new);
    }

    private static Arbitrary<Lineup> lineups() {
        return combine(
                        Arbitraries.shuffle(NAMES),
                        Arbitraries.of(1, 2, 4),
                        Arbitraries.integers().between(1, 65_535),
                        flags())
                .as((names, size, port, toleratesFaults) -> new Lineup(
                        toleratesFaults ? Quorums.mostFaults(size) : 0,
                        names.stream()
                                .limit(size)
                                .map(name -> new Lineup.Seat(
                                        name, HostAndPort.fromParts(HOSTS.get(NAMES.indexOf(name)), port)))
                                .collect(toImmutableList())));
    }

    private static Arbitrary<Proposal> proposals() {
        return combine(
                        lineups(),
                        Arbitraries.maps(Arbitraries.of(NAMES), keys()).ofMaxSize(2))
                .as((lineup, newcomers) -> new Proposal(
                        lineup, ImmutableSortedMap.copyOf(Maps.filterKeys(newcomers, lineup.names()::contains))));
    }

    private static Arbitrary<ChannelId> channels() {
        return combine(
                        texts(1).map(InstanceId::new),
                        Arbitraries.of(InstanceKind.class).filter(InstanceKind::isChannel))
                .as(ChannelId::new);
    }

    private static Arbitrary<Ending> endings() {
        Arbitrary<ImmutableSortedMap<String, Long>> counts =
                Arbitraries.maps(Arbitraries.of(NAMES), numbers()).ofMaxSize(3).map(ImmutableSortedMap::copyOf);
        return combine(channels(), flags(), numbers(), numbers(), counts, few(hashes(), 0))
                .as(Ending::new);
    }

    /** The first of its term has a handover, unless it is the dealer's. */
    private static Arbitrary<Epoch> epochs() {
        Arbitrary<Epoch.Handover> handovers =
                combine(lineups(), proposals(), few(endings(), 0)).as(Epoch.Handover::new);
        Arbitrary<Epoch.Sharing> sharings = combine(hashes(), payloads()).as(Epoch.Sharing::new);
        return combine(numbers(), flags(), hashes(), sharings, handovers)
                .as((number, beginsTerm, previous, sharing, handover) -> {
                    List<String> names = handover.lineup().names();
                    List<PartyKey> keys = KeyCodecs.members(NAMES.size())
                            .get(0)
                            .group()
                            .epoch()
                            .keys();
                    return new Epoch(
                            number,
                            previous,
                            beginsTerm ? number : number / 2,
                            handover.lineup().faults(),
                            IntStream.range(0, names.size())
                                    .mapToObj(party -> new Epoch.Member(names.get(party), keys.get(party)))
                                    .toList(),
                            sharing,
                            beginsTerm && number > 0 ? Optional.of(handover) : Optional.empty());
                });
    }

    private static Arbitrary<SealedEpoch> sealedEpochs() {
        return combine(epochs(), signaturesByParty(0)).as(SealedEpoch::new);
    }

    private static Arbitrary<Agenda> agendas(Arbitrary<Stake> stakes) {
        Arbitrary<Seed> seeds = Arbitraries.longs().map(seed -> Seed.draw(new Random(seed)));
        return combine(
                        numbers().tuple2(),
                        flags().tuple2(),
                        motions().optional(0.5),
                        few(motions(), 0),
                        few(backings(), 0),
                        Arbitraries.maps(hashes(), seeds).ofMaxSize(2),
                        payloads().list().ofMaxSize(Stage.SURVEYED.agreements()),
                        few(stakes, 0))
                .as((times, flags, standing, approved, petitions, drawn, decisions, parts) -> {
                    Agenda agenda = new Agenda();
                    agenda.since = times.get1();
                    agenda.lastOrder = times.get2();
                    agenda.wantsRefresh = flags.get1();
                    agenda.hasFrozen = flags.get2();
                    agenda.standing = standing;
                    agenda.approved.addAll(approved);
                    agenda.petitions.addAll(petitions);
                    agenda.seeds.putAll(drawn);
                    agenda.decisions.addAll(decisions);
                    parts.forEach(agenda::keep);
                    return agenda;
                });
    }

    private static List<Object> fields(Agenda agenda) {
        return List.of(
                agenda.since,
                agenda.lastOrder,
                agenda.wantsRefresh,
                agenda.hasFrozen,
                agenda.standing,
                List.copyOf(agenda.approved),
                agenda.petitions,
                Map.copyOf(Maps.transformValues(agenda.seeds, seed -> Bytes.wrap(seed.bytes("compared")))),
                agenda.decisions,
                List.copyOf(agenda.stakes.values()));
    }

    /** With their rows, and without. */
    private static Arbitrary<Stake> stakesOf(List<List<Membership>> groups) {
        return Arbitraries.of(groups.stream()
                .map(members -> members.get(0).secrets().stake().orElseThrow())
                .flatMap(whole -> Stream.of(
                        whole,
                        new Stake(
                                whole.commitments(),
                                Maps.toMap(
                                        whole.commitments().roles(),
                                        role -> new Holding(
                                                List.of(), whole.of(role).column())))))
                .toList());
    }

    /** With a small modulus, since the laws visit every byte. */
    private static List<Membership> withRsaKey(int parties) {
        GroupSpec spec = GroupSpec.loopback(
                        "codecs", IntStream.rangeClosed(1, parties).boxed().toList())
                .withSigning(true);
        return Dealer.deal(spec, DealtKeys.seeded(parties), PRIMES.iterator()).members();
    }

    /** They need not be sound, since no reader checks that. */
    private static Arbitrary<PartyKey> keys() {
        return bytes(2 * Hash.BYTES, 2 * Hash.BYTES)
                .map(key -> Decoder.attempt(key, PartyKey::read).orElseThrow());
    }

    private static Arbitrary<Bytes> signatures() {
        return bytes(PartyKey.SIGNATURE_BYTES, PartyKey.SIGNATURE_BYTES);
    }

    private static Arbitrary<ImmutableSortedMap<Integer, Bytes>> signaturesByParty(int fewest) {
        return Arbitraries.maps(party(Limits.MAX_PARTIES), signatures())
                .ofMinSize(fewest)
                .ofMaxSize(2)
                .map(ImmutableSortedMap::copyOf);
    }

    private static <T> Arbitrary<List<T>> few(Arbitrary<T> items, int fewest) {
        return items.list().ofMinSize(fewest).ofMaxSize(2);
    }
}
