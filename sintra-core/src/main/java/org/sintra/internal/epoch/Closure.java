package org.sintra.internal.epoch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Claim;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.runtime.Survey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;

/**
 * An old party's part in ending a term's channels.
 *
 * <ol>
 *   <li>It waits for those who leave to have their last messages ordered.
 *   <li>It stops its channels, and publishes its claims. A channel that has delivered anything is claimed by one in any n−t parties.
 *   <li>It vouches for each claimed channel that its journal has. A faulty party's invention gets at most t such words.
 *   <li>The parties agree on n−t {@link Inventories}, every claim of which has t+1.
 *   <li>All wind those channels down. An ending counts when n−t have come to it, and a channel is dropped when it is gone at t+1.
 * </ol>
 */
final class Closure {
    /** The channels run meanwhile, so this can be long. */
    private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(10);

    private static final Duration DRAIN_POLL = Duration.ofMillis(20);

    /** How long the channels run after a survey has found too many. */
    private static final Duration SURVEY_PAUSE = Duration.ofSeconds(5);

    private final Sitting sitting;
    private final Epoch epoch;
    private final List<PartyKey> leavers;
    private final Inventories inventories;
    private Optional<Survey> survey = Optional.empty();
    private Optional<Set<ChannelId>> windingDown = Optional.empty();
    private Optional<String> report = Optional.empty();
    private boolean isDraining;
    private boolean isSurveying;

    Closure(Sitting sitting, Plan plan) {
        this.sitting = sitting;
        this.epoch = sitting.epoch;
        this.leavers = epoch.keys().stream()
                .filter(key -> !plan.motion().keys(epoch).contains(key))
                .toList();
        this.inventories = new Inventories(sitting);
    }

    /** What it is waiting for, once it has begun. */
    Optional<String> report() {
        return report;
    }

    /** Goes as far as it can, and gives the endings once all are known. */
    Optional<List<Ending>> advance() {
        if (!isDraining && leavers.contains(sitting.identity.key())) {
            isDraining = true;
            drain();
        }
        if (sitting.agenda.stage() == Stage.DEALT) {
            surveyIfDue();
            survey.ifPresent(own -> inventories
                    .claimed()
                    .filter(own.known()::contains)
                    .forEach(channel -> sitting.publish(Topic.VOUCH, Inventories.nameOf(channel))));
            sitting.agree(
                    Stage.DEALT,
                    inventories::claimsOf,
                    () -> survey.flatMap(own -> inventories.proposal(own.claims())));
            return Optional.empty();
        }
        windingDown = Optional.of(windingDown.orElseGet(this::windDown));
        return endings(windingDown.get());
    }

    private void drain() {
        sitting.host.drain(sitting.inTurn(isDrained -> {
            if (isDrained) {
                sitting.publish(Topic.DRAINED, Bytes.EMPTY);
            } else if (!sitting.agenda.hasFrozen) {
                sitting.after(DRAIN_POLL, this::drain);
            }
        }));
    }

    private void surveyIfDue() {
        Stream<PartyKey> sending = leavers.stream()
                .filter(party -> sitting.board.by(party, Topic.DRAINED).isEmpty());
        if (isSurveying || !(sitting.agenda.hasFrozen || sitting.goesOnWithout(sending, DRAIN_PATIENCE))) {
            return;
        }
        isSurveying = true;
        sitting.host.survey(sitting.inTurn(found -> {
            if (sitting.agenda.stage() == Stage.DEALT) {
                inventories.problemWith(found.claims()).ifPresentOrElse(this::putOff, () -> publish(found));
            }
        }));
    }

    private void publish(Survey found) {
        survey = Optional.of(found);
        report = Optional.of("the parties are listing their channels");
        stayFrozen();
        sitting.publish(Topic.INVENTORY, Inventories.encode(found.claims()));
    }

    private void putOff(String problem) {
        Optional<String> phrase = Optional.of("this party holds the change of membership up: " + problem);
        if (!phrase.equals(report)) {
            sitting.host.warn("This party holds the change of membership up: " + problem);
        }
        report = phrase;
        sitting.host.thaw();
        sitting.after(SURVEY_PAUSE, () -> isSurveying = false);
    }

    private void stayFrozen() {
        sitting.isUnsaved |= !sitting.agenda.hasFrozen;
        sitting.agenda.hasFrozen = true;
    }

    private Set<ChannelId> windDown() {
        Map<ChannelId, List<Bytes>> evidence = new TreeMap<>();
        for (Claim claim : Inventories.decode(sitting.agenda.decisions.get(Stage.DEALT.agreements()))
                .orElseThrow()) {
            evidence.computeIfAbsent(claim.channel(), unused -> new ArrayList<>())
                    .add(claim.evidence());
        }
        stayFrozen();
        Set<ChannelId> told = new HashSet<>();
        sitting.host.windDown(evidence, sitting.inTurn(end -> {
            if (told.add(end.channel())) {
                end.ending()
                        .ifPresentOrElse(
                                ending -> sitting.publish(
                                        Topic.ENDED, ending.write(new Encoder()).toBytes()),
                                () -> sitting.publish(Topic.GONE, Inventories.nameOf(end.channel())));
            }
        }));
        return evidence.keySet();
    }

    /** A channel that nobody has used in this term goes on from where it began. A closed one is remembered for one term. */
    private Optional<List<Ending>> endings(Set<ChannelId> channels) {
        Map<ChannelId, Ending> reached = new TreeMap<>();
        Set<PartyKey> late = new HashSet<>();
        Map<Bytes, NavigableMap<Integer, Bytes>> gone = sitting.board.tally(Topic.GONE, epoch.keys());
        Function<ChannelId, Set<Integer>> goneAt = channel ->
                gone.getOrDefault(Inventories.nameOf(channel), new TreeMap<>()).keySet();
        sitting.board.tally(Topic.ENDED, epoch.keys()).forEach((body, parties) -> {
            if (parties.size() >= epoch.quorums().allButFaulty()) {
                Ending ending = Decoder.attempt(body, Ending::read).orElseThrow();
                reached.put(ending.channel(), ending);
                IntStream.range(0, epoch.members().size())
                        .filter(party -> !parties.containsKey(party)
                                && !goneAt.apply(ending.channel()).contains(party))
                        .forEach(party -> late.add(epoch.keyOf(party)));
            }
        });
        Optional<ChannelId> open = channels.stream()
                .filter(channel -> !reached.containsKey(channel)
                        && goneAt.apply(channel).size() < epoch.quorums().oneHonest())
                .findFirst();
        report = open.map(channel -> "the channel " + channel.id()
                + " is being brought to an end, which takes n-t parties that have not aborted it");
        if (open.isPresent() || !sitting.goesOnWithout(late.stream())) {
            return Optional.empty();
        }
        Stream<Ending> inherited = sitting.group.endings().stream()
                .filter(ending -> !ending.isClosed() && !channels.contains(ending.channel()));
        return Optional.of(Stream.concat(reached.values().stream(), inherited).toList());
    }
}
