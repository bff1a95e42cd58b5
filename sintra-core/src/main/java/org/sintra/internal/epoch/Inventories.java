package org.sintra.internal.epoch;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Claim;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;

/** How the old parties' claims add up to the channels that are carried over. */
final class Inventories {
    /** The channels that a party may bring to a change. The rest of {@link Epoch#MAX_ENDINGS} is for those that only others have. */
    private static final int MAX_OWN_CHANNELS = 200;

    private record Inventory(Notice notice, List<Claim> claims) {
        Stream<ChannelId> channels() {
            return claims.stream().map(Claim::channel);
        }
    }

    private final Sitting sitting;
    private final Epoch epoch;

    /** The channels that were open when the term began. */
    private final Set<ChannelId> inherited;

    Inventories(Sitting sitting) {
        this.sitting = sitting;
        this.epoch = sitting.epoch;
        this.inherited = sitting.group.endings().stream()
                .filter(ending -> !ending.isClosed())
                .map(Ending::channel)
                .collect(toImmutableSet());
    }

    static Bytes encode(List<Claim> claims) {
        return new Encoder().list(claims, Claim::write).toBytes();
    }

    static Optional<List<Claim>> decode(Bytes claims) {
        return Decoder.attempt(claims, in -> in.list(0, Limits.MAX_PARTIES * Epoch.MAX_ENDINGS, Claim::read));
    }

    static Bytes nameOf(ChannelId channel) {
        return channel.write(new Encoder()).toBytes();
    }

    /** Why a party with these claims cannot take part in a change of membership, if it cannot. */
    Optional<String> problemWith(List<Claim> claims) {
        long count = countWithInherited(claims.stream().map(Claim::channel));
        if (count > Math.max(MAX_OWN_CHANNELS, inherited.size())) {
            return Optional.of("it has " + count + " unclosed channels, and a change carries " + MAX_OWN_CHANNELS
                    + " over; close some");
        }
        // Half of a proposal is left for the vouches.
        return encode(claims).size()
                        <= Limits.MAX_PAYLOAD_BYTES / 2 / epoch.quorums().allButFaulty()
                ? Optional.empty()
                : Optional.of(
                        "its reliable and consistent channels have more certificates than a change carries over; close some");
    }

    /** Those of all the inventories that it has. */
    Stream<ChannelId> claimed() {
        return published().flatMap(Inventory::channels);
    }

    /** Prefers the inventories that add least to its own, so that a faulty party cannot fill the list with closed channels. */
    Optional<Bytes> proposal(List<Claim> own) {
        Set<ChannelId> owned = own.stream().map(Claim::channel).collect(toImmutableSet());
        Map<Bytes, Backing> vouched = Maps.uniqueIndex(
                sitting.board.backed(Topic.VOUCH, epoch.keys(), epoch.quorums().oneHonest()), Backing::body);
        List<Inventory> usable = published()
                .filter(inventory -> inventory.channels().allMatch(channel -> vouched.containsKey(nameOf(channel))))
                .sorted(Comparator.comparingLong(inventory -> inventory
                        .channels()
                        .filter(channel -> !owned.contains(channel))
                        .count()))
                .limit(epoch.quorums().allButFaulty())
                .toList();
        List<Backing> vouches = usable.stream()
                .flatMap(Inventory::channels)
                .distinct()
                .map(channel -> requireNonNull(vouched.get(nameOf(channel))))
                .toList();
        return Optional.of(new Encoder()
                        .list(Lists.transform(usable, Inventory::notice), Notice::write)
                        .list(vouches, Backing::write)
                        .toBytes())
                .filter(value -> value.size() <= Limits.MAX_PAYLOAD_BYTES
                        && claimsOf(value).isPresent());
    }

    /** All the claims in a proposal, if it is valid. Pure. */
    Optional<Bytes> claimsOf(Bytes proposal) {
        record Parsed(List<Notice> inventories, List<Backing> vouches) {}
        int needed = epoch.quorums().allButFaulty();
        Optional<Parsed> parsed = Decoder.attempt(
                proposal,
                in -> new Parsed(in.list(needed, needed, Notice::read), in.list(0, Epoch.MAX_ENDINGS, Backing::read)));
        if (parsed.isEmpty()) {
            return Optional.empty();
        }
        Set<Bytes> vouched = parsed.get().vouches().stream()
                .filter(vouches -> vouches.holds(
                        sitting.epochHash,
                        Topic.VOUCH,
                        epoch.keys(),
                        epoch.quorums().oneHonest()))
                .map(Backing::body)
                .collect(toImmutableSet());
        Board checked = new Board(sitting.epochHash);
        Set<Claim> claims = new LinkedHashSet<>();
        for (Notice notice : parsed.get().inventories()) {
            Optional<Inventory> inventory = read(notice);
            if (notice.topic() != Topic.INVENTORY
                    || inventory.isEmpty()
                    || checked.take(notice, epoch.keys()) != Board.Verdict.NEWS) {
                return Optional.empty();
            }
            claims.addAll(inventory.get().claims());
        }
        return claims.stream().allMatch(claim -> vouched.contains(nameOf(claim.channel())))
                        && countWithInherited(claims.stream().map(Claim::channel)) <= Epoch.MAX_ENDINGS
                ? Optional.of(encode(List.copyOf(claims)))
                : Optional.empty();
    }

    private Stream<Inventory> published() {
        return epoch.keys().stream()
                .flatMap(party -> sitting.board.by(party, Topic.INVENTORY).stream())
                .flatMap(notice -> read(notice).stream());
    }

    private Optional<Inventory> read(Notice notice) {
        return decode(notice.body())
                .filter(claims -> problemWith(claims).isEmpty())
                .map(claims -> new Inventory(notice, claims));
    }

    private long countWithInherited(Stream<ChannelId> channels) {
        return Stream.concat(channels, inherited.stream()).distinct().count();
    }
}
