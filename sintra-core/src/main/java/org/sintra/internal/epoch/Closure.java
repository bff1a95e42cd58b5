package org.sintra.internal.epoch;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Claim;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.runtime.Survey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * An old party's part in ending a term's channels.
 *
 * <ol>
 *   <li>It stops them, and publishes its claims. A channel that has delivered anything is claimed by one in any n−t parties.
 *   <li>It vouches for each claimed channel that its journal has. A faulty party's invention gets at most t such words.
 *   <li>The parties agree on n−t inventories, every claim of which has t+1.
 *   <li>All wind those channels down, and take an ending that t+1 have come to.
 * </ol>
 */
final class Closure {
    private final Sitting sitting;
    private final Epoch epoch;
    private final Plan plan;
    private Optional<Survey> survey = Optional.empty();
    private boolean isSurveying;
    private Optional<Set<ChannelId>> windingDown = Optional.empty();

    Closure(Sitting sitting, Plan plan) {
        this.sitting = sitting;
        this.epoch = sitting.epoch;
        this.plan = plan;
    }

    /** Why a party with these claims cannot take part in a change of membership, if it cannot. */
    static Optional<String> problemWith(List<Claim> claims, Quorums quorums) {
        return inventoryOf(claims).size() <= maxInventoryBytes(quorums) && claims.size() <= Epoch.MAX_ENDINGS
                ? Optional.empty()
                : Optional.of("its " + claims.size()
                        + " unclosed channels are more than a change of membership can carry over");
    }

    /** Goes as far as it can, and gives the endings once all are known. */
    Optional<List<Ending>> advance() {
        if (!sitting.agenda.hasFrozen) {
            sitting.agenda.hasFrozen = true;
            sitting.isUnsaved = true;
        }
        if (sitting.agenda.stage() == Stage.DEALT) {
            takeInventory();
            sitting.agree(Stage.DEALT, this::claimsOf, this::proposal);
            return Optional.empty();
        }
        if (windingDown.isEmpty()) {
            Map<ChannelId, List<Bytes>> evidence = new TreeMap<>();
            for (Claim claim : Decoder.attempt(
                            sitting.agenda.decisions.get(Stage.DEALT.agreements()), Closure::readClaims)
                    .orElseThrow()) {
                evidence.computeIfAbsent(claim.channel(), unused -> new ArrayList<>())
                        .add(claim.evidence());
            }
            windingDown = Optional.of(evidence.keySet());
            sitting.host.windDown(
                    evidence,
                    sitting.inTurn(ending -> sitting.publish(
                            Topic.ENDED, ending.write(new Encoder()).toBytes())));
        }
        return endings(windingDown.get());
    }

    private void takeInventory() {
        if (!isSurveying) {
            isSurveying = true;
            sitting.host.survey(sitting.inTurn(found -> {
                survey = Optional.of(found);
                problemWith(found.claims(), epoch.quorums())
                        .ifPresentOrElse(
                                problem -> sitting.host.warn("This party cannot list its channels: " + problem),
                                () -> sitting.publish(Topic.INVENTORY, inventoryOf(found.claims())));
            }));
        }
        survey.ifPresent(own -> sitting.board.tally(Topic.INVENTORY, epoch.keys()).keySet().stream()
                .flatMap(inventory -> claimsIn(inventory).stream().flatMap(List::stream))
                .map(Claim::channel)
                .filter(own.known()::contains)
                .forEach(channel -> sitting.publish(Topic.VOUCH, nameOf(channel))));
    }

    private Optional<Bytes> proposal() {
        Map<Bytes, Backing> vouched = Maps.uniqueIndex(
                sitting.board.backed(Topic.VOUCH, epoch.keys(), epoch.quorums().oneHonest()), Backing::body);
        List<Notice> usable = epoch.keys().stream()
                .flatMap(party -> sitting.board.by(party, Topic.INVENTORY).stream())
                .filter(notice -> claimsIn(notice.body())
                        .filter(claims ->
                                claims.stream().allMatch(claim -> vouched.containsKey(nameOf(claim.channel()))))
                        .isPresent())
                .limit(epoch.quorums().allButFaulty())
                .toList();
        List<Backing> vouches = usable.stream()
                .flatMap(notice -> claimsIn(notice.body()).orElseThrow().stream())
                .map(claim -> requireNonNull(vouched.get(nameOf(claim.channel()))))
                .distinct()
                .toList();
        return usable.size() < epoch.quorums().allButFaulty()
                ? Optional.empty()
                : Optional.of(new Encoder()
                                .list(usable, Notice::write)
                                .list(vouches, Backing::write)
                                .toBytes())
                        .filter(value -> value.size() <= Limits.MAX_PAYLOAD_BYTES);
    }

    /** Pure. */
    private Optional<Bytes> claimsOf(Bytes proposal) {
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
        for (Notice inventory : parsed.get().inventories()) {
            Optional<List<Claim>> own = claimsIn(inventory.body());
            if (inventory.topic() != Topic.INVENTORY || own.isEmpty() || !checked.take(inventory, epoch.keys())) {
                return Optional.empty();
            }
            claims.addAll(own.get());
        }
        return claims.stream().allMatch(claim -> vouched.contains(nameOf(claim.channel())))
                ? Optional.of(inventoryOf(List.copyOf(claims)))
                : Optional.empty();
    }

    /** A channel that nobody has used in this term goes on from where it began. A closed one is remembered for one term. */
    private Optional<List<Ending>> endings(Set<ChannelId> channels) {
        Map<ChannelId, Ending> reached = new TreeMap<>();
        Map<Bytes, NavigableMap<Integer, Bytes>> tally = sitting.board.tally(Topic.ENDED, epoch.keys());
        Set<PartyKey> late = new HashSet<>();
        tally.forEach((body, parties) -> {
            if (parties.size() >= epoch.quorums().oneHonest()) {
                Ending ending = Decoder.attempt(body, Ending::read).orElseThrow();
                reached.put(ending.channel(), ending);
                IntStream.range(0, epoch.members().size())
                        .filter(party -> !parties.containsKey(party))
                        .forEach(party -> late.add(epoch.keyOf(party)));
            }
        });
        if (!reached.keySet().containsAll(channels)
                || !sitting.goesOnWithout(late.stream().filter(plan.motion().keys(epoch)::contains))) {
            return Optional.empty();
        }
        Stream<Ending> inherited = sitting.group.endings().stream()
                .filter(ending -> !ending.isClosed() && !channels.contains(ending.channel()));
        return Optional.of(Stream.concat(
                        channels.stream().map(channel -> requireNonNull(reached.get(channel))), inherited)
                .limit(Epoch.MAX_ENDINGS)
                .toList());
    }

    private Optional<List<Claim>> claimsIn(Bytes inventory) {
        return Decoder.attempt(inventory, Closure::readClaims)
                .filter(claims -> problemWith(claims, epoch.quorums()).isEmpty());
    }

    /** Half of a proposal is left for the vouches. */
    private static int maxInventoryBytes(Quorums quorums) {
        return Limits.MAX_PAYLOAD_BYTES / 2 / quorums.allButFaulty();
    }

    private static List<Claim> readClaims(Decoder in) throws MalformedException {
        return in.list(0, Limits.MAX_PARTIES * Epoch.MAX_ENDINGS, Claim::read);
    }

    private static Bytes inventoryOf(List<Claim> claims) {
        return new Encoder().list(claims, Claim::write).toBytes();
    }

    private static Bytes nameOf(ChannelId channel) {
        return channel.write(new Encoder()).toBytes();
    }
}
