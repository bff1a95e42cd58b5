package org.sintra.testkit.internal.epoch;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.internal.epoch.Inquiry;
import org.sintra.internal.epoch.News;
import org.sintra.internal.epoch.Notice;
import org.sintra.internal.epoch.Parcel;
import org.sintra.internal.epoch.Topic;
import org.sintra.internal.keys.Commitments;
import org.sintra.internal.keys.Dealing;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.Integers;
import org.sintra.internal.keys.Role;
import org.sintra.internal.keys.SealedEpoch;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Claim;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;

/** Rewrites a Byzantine party's answers. It knows that party's keys, and hears all that the others are told. */
final class Cheater {
    private static final ChannelId INVENTED = new ChannelId(new InstanceId("invented"), InstanceKind.SECURE_CHANNEL);

    private final Server server;
    private final Site site;
    private final Cheat cheat;
    private final Seed seed;

    /** Makes the same parties its victims throughout an epoch. */
    private final long grudge;

    private final Set<Notice> partsGiven = new LinkedHashSet<>();

    Cheater(Server server, Site site, Cheat cheat) {
        this.server = server;
        this.site = site;
        this.cheat = cheat;
        this.seed = Seed.draw(site.random);
        this.grudge = site.random.nextLong();
    }

    void onTold(News news) {
        news.notices().stream()
                .filter(notice -> cheat == Cheat.FORWARDED_PARTS && notice.topic() == Topic.PART)
                .forEach(partsGiven::add);
    }

    Optional<News> rewrite(News honest, Inquiry inquiry, Server reader) {
        if (!honest.epochs().isEmpty()) {
            partsGiven.clear();
        }
        if (cheat == Cheat.NO_ANSWERS && server.hasBeenMember()) {
            return Optional.empty();
        }
        return Optional.of(new News(
                cheat == Cheat.FORGED_EPOCH && honest.epochs().isEmpty() ? List.of(forgedEpoch()) : honest.epochs(),
                honest.commitments(),
                Stream.concat(
                                honest.notices().stream().flatMap(notice -> rewrite(notice, reader).stream()),
                                partsGiven.stream())
                        .toList(),
                cheat == Cheat.BAD_HELP
                        ? honest.help().stream()
                                .flatMap(parcel -> spoil(parcel, inquiry, reader).stream())
                                .toList()
                        : honest.help()));
    }

    private Optional<Notice> rewrite(Notice notice, Server reader) {
        if (notice.topic() == Topic.PART) {
            return partFor(notice, reader);
        }
        if (cheat != Cheat.FALSE_NOTICES || notice.topic() == Topic.DRAINED) {
            return Optional.of(notice);
        }
        byte[] flipped = notice.body().toArray();
        flipped[flipped.length - 1] ^= 1;
        return Optional.of(
                switch (notice.topic()) {
                    case INVENTORY ->
                        signed(
                                Topic.INVENTORY,
                                new Encoder().list(List.of(new Claim(INVENTED, Bytes.EMPTY)), Claim::write));
                    case VOUCH -> signed(Topic.VOUCH, INVENTED.write(new Encoder()));
                    case ENDED ->
                        signed(
                                Topic.ENDED,
                                Ending.none(Decoder.attempt(notice.body(), Ending::read)
                                                .orElseThrow()
                                                .channel())
                                        .write(new Encoder()));
                    case DECISION, SEAL -> signed(notice.topic(), new Encoder().fixed(Bytes.wrap(flipped)));
                    default -> notice;
                });
    }

    private Optional<Notice> partFor(Notice honest, Server reader) {
        Commitments real = Decoder.attempt(honest.body(), Parcel::read)
                .flatMap(Parcel::checkedCommitments)
                .orElseThrow();
        int seat = site.nextNames().indexOf(reader.name());
        int victims = real.quorums().faults() + (grudge % 4 == 0 ? 1 : 0);
        boolean isVictim = Math.floorMod(seat + grudge, real.quorums().parties()) < victims;
        if (seat < 0 || reader.mailbox().isEmpty() || !(isVictim || cheat == Cheat.WRONG_SECRET)) {
            return Optional.of(honest);
        }
        Stake own = server.secrets().stake().orElseThrow();
        BigInteger error = cheat == Cheat.WRONG_SECRET ? BigInteger.ONE : BigInteger.ZERO;
        boolean isRefresh = real.of(Role.COIN).sharesZero();
        Dealing other = new Dealing(
                real.quorums(),
                real.layouts(),
                role -> (isRefresh ? BigInteger.ZERO : own.of(role).share()).add(error),
                seed);
        Function<Commitments, Notice> part = claimed -> signed(
                Topic.PART,
                Parcel.seal(
                                claimed,
                                true,
                                seat,
                                reader.mailbox().orElseThrow(),
                                other.stakeOf(seat).writeHoldings(new Encoder()),
                                seed)
                        .write(new Encoder()));
        return switch (cheat) {
            case BAD_SUBSHARES -> Optional.of(part.apply(real));
            case TWO_DEALINGS, WRONG_SECRET -> Optional.of(part.apply(other.commitments()));
            case WITHHELD_PARTS, BAD_HELP -> Optional.empty();
            default -> Optional.of(honest);
        };
    }

    private Optional<Parcel> spoil(Parcel honest, Inquiry inquiry, Server reader) {
        boolean isForPart = honest.commitments().isPresent();
        Commitments commitments =
                honest.checkedCommitments().orElse(server.group().keys().commitments());

        List<BigInteger> values = Collections.nCopies(commitments.roles().size(), BigInteger.TEN);
        return (isForPart ? reader.mailbox() : Optional.of(inquiry.helpKey().unwrap()))
                .map(key -> Parcel.seal(
                        commitments,
                        isForPart,
                        honest.recipient(),
                        key,
                        new Encoder().list(values, Integers::write).list(values, Integers::write),
                        seed));
    }

    private SealedEpoch forgedEpoch() {
        Epoch now = server.group().epoch();
        Epoch next = new Epoch(
                now.number() + 1, now.hash(), now.term(), now.faults(), now.members(), now.sharing(), Optional.empty());
        Bytes seal = server.secrets().identity().sign(next.hash());
        return new SealedEpoch(
                next,
                ImmutableSortedMap.copyOf(Maps.toMap(
                        IntStream.range(0, now.quorums().allButFaulty()).iterator(), party -> seal)));
    }

    private Notice signed(Topic topic, Encoder body) {
        return Notice.sign(server.group().epoch().hash(), server.secrets().identity(), topic, body.toBytes());
    }
}
