package org.sintra.internal.epoch;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.sintra.internal.group.Lineup;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.SealedEpoch;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;

/**
 * One party's way from an epoch to the next: {@link Planning}, {@link Giving} and {@link Taking}, in a change of membership the
 * {@link Closure}, and the seal. Every step is a rule over the notices that the party holds, and may be tried any number of times.
 */
final class Ceremony {
    private record Planned(
            Plan plan, Resharing resharing, Optional<Giving> giving, Optional<Taking> taking, Closure closure) {}

    private record Decision(Stage stage, Bytes outcome) {}

    private final Sitting sitting;
    private final Epoch epoch;
    private final Planning planning;
    private Optional<Planned> planned = Optional.empty();
    private Optional<Epoch> drafted = Optional.empty();

    Ceremony(Sitting sitting) {
        this.sitting = sitting;
        this.epoch = sitting.epoch;
        this.planning = new Planning(sitting);
    }

    /** Whether the next epoch is under way, as far as this party knows. */
    boolean isActive() {
        return !motions().isEmpty();
    }

    List<Contact> newcomers() {
        return motions().stream()
                .flatMap(motion -> motion.newcomers().stream())
                .distinct()
                .toList();
    }

    /** Takes every step that it can, and gives the next epoch once that is sealed. */
    Optional<SealedEpoch> advance() {
        int published;
        Stage stage;
        do {
            published = sitting.board.publishedCount();
            stage = sitting.agenda.stage();
            learnDecisions();
            planning.advance();
            if (sitting.agenda.stage() != Stage.OPEN) {
                advanceByPlan();
            }
        } while (published != sitting.board.publishedCount() || stage != sitting.agenda.stage());
        return drafted.flatMap(this::sealed);
    }

    Board.Verdict take(Notice notice) {
        if (notice.topic().stage.compareTo(sitting.agenda.stage()) > 0
                || (notice.topic() == Topic.PART
                        && planned.flatMap(Planned::taking)
                                .filter(taking -> taking.isRecipientOf(notice))
                                .isEmpty())) {
            return Board.Verdict.UNWANTED;
        }
        List<PartyKey> authors = notice.topic().isByNewParty()
                ? planned.map(known -> known.plan().keys()).orElse(List.of())
                : Stream.concat(
                                epoch.keys().stream(),
                                newcomers().stream().map(Contact::key).filter(key -> notice.topic() == Topic.CARD))
                        .toList();
        return sitting.board.take(notice, authors);
    }

    /** Its own notices that a reader can use, and does not have. */
    Stream<Notice> offers(Bytes reader, Stage stage, Set<Bytes> held) {
        boolean isOld = epoch.keys().stream().anyMatch(key -> key.id().equals(reader));
        boolean isNewcomer =
                newcomers().stream().anyMatch(newcomer -> newcomer.key().id().equals(reader));
        return sitting.board
                .publishedFor(reader)
                .filter(notice -> (isOld || (isNewcomer && notice.topic().isForNewcomers()))
                        && notice.topic().stage.compareTo(stage) <= 0
                        && !held.contains(notice.tag()));
    }

    /** Those of the notices that it has from a party, under either of its keys. */
    List<Bytes> tagsOf(PartyKey party) {
        Set<Bytes> authors = new HashSet<>(Set.of(party.id()));
        seatOf(party.id())
                .ifPresent(seat -> authors.add(
                        planned.orElseThrow().plan().keys().get(seat).id()));
        return sitting.board.tagsOf(authors);
    }

    /** The new index of the party whose present key has this id. */
    Optional<Integer> seatOf(Bytes party) {
        return planned.map(known -> Lists.transform(known.plan().motion().keys(epoch), PartyKey::id)
                        .indexOf(party))
                .filter(seat -> seat >= 0);
    }

    Collection<Salvage> salvages() {
        return planned.flatMap(Planned::taking).map(Taking::salvages).orElse(List.of());
    }

    Optional<Parcel> help(Bytes reader, Hash sharing) {
        return seatOf(reader)
                .flatMap(seat -> planned.orElseThrow().taking().flatMap(taking -> taking.help(seat, sharing)));
    }

    /** What the next epoch is waiting for, as a phrase for the operator. */
    String report() {
        if (sitting.agenda.stage() != Stage.OPEN) {
            return switch (sitting.agenda.stage()) {
                case OPEN, PLANNED -> "the new keys are being dealt";
                case DEALT ->
                    planned.flatMap(known -> known.closure().report()).orElse("the new keys are being stored");
                case SURVEYED ->
                    planned.flatMap(known -> known.closure().report())
                            .orElse("the channels are being brought to an end");
            };
        }
        return new Report(sitting, planning).phrase();
    }

    private Set<Motion> motions() {
        return planned.map(known -> Set.of(known.plan().motion())).orElse(planning.motions());
    }

    private void learnDecisions() {
        for (Backing backed : sitting.board.backed(
                Topic.DECISION, epoch.keys(), epoch.quorums().oneHonest())) {
            Decision decision = Decoder.attempt(
                            backed.body(),
                            in -> new Decision(in.choice(Stage.class), in.bytes(Limits.MAX_PAYLOAD_BYTES)))
                    .orElseThrow();
            sitting.decide(decision.stage(), decision.outcome());
        }
        for (int i = 0; i < sitting.agenda.decisions.size() && sitting.isOld(); i++) {
            sitting.publish(
                    Topic.DECISION,
                    new Encoder()
                            .choice(Stage.after(i))
                            .bytes(sitting.agenda.decisions.get(i))
                            .toBytes());
        }
    }

    private void advanceByPlan() {
        Planned known = planned.orElseGet(this::beginPlan);
        planned = Optional.of(known);
        known.giving().ifPresent(giving -> giving.advance(this::take));
        known.taking().ifPresent(Taking::advance);
        if (drafted.isEmpty() && sitting.isOld() && sitting.agenda.stage() != Stage.PLANNED) {
            drafted = draft(known);
            drafted.ifPresent(next -> sitting.publish(Topic.SEAL, sitting.identity.sign(next.hash())));
        }
    }

    private Planned beginPlan() {
        Plan plan = Decoder.attempt(sitting.agenda.decisions.get(0), Plan::read).orElseThrow();
        Resharing resharing = new Resharing(sitting.group, plan);
        Optional<Giving> giving =
                sitting.isOld() ? Optional.of(new Giving(sitting, plan, resharing)) : Optional.empty();
        return new Planned(plan, resharing, giving, Taking.of(sitting, plan, resharing), new Closure(sitting, plan));
    }

    /** The channels are not touched before n−t new parties hold their keys. */
    private Optional<Epoch> draft(Planned known) {
        Plan plan = known.plan();
        Quorums next = known.resharing().quorums();
        Optional<Epoch.Sharing> commitments =
                sitting.board.backed(Topic.READY, plan.keys(), next.allButFaulty()).stream()
                        .flatMap(ready -> Decoder.attempt(ready.body(), Epoch.Sharing::read).stream())
                        .findFirst();
        Optional<List<Ending>> endings = plan.isChange() && (commitments.isPresent() || sitting.agenda.hasFrozen)
                ? known.closure().advance()
                : Optional.empty();
        if (commitments.isEmpty() || (plan.isChange() && endings.isEmpty())) {
            return Optional.empty();
        }
        long number = epoch.number() + 1;
        return Optional.of(new Epoch(
                number,
                sitting.epochHash,
                plan.isChange() ? number : epoch.term(),
                next.faults(),
                Streams.zip(
                                plan.motion().members(epoch).stream(),
                                plan.keys().stream(),
                                (member, key) -> new Epoch.Member(member.name(), key))
                        .toList(),
                commitments.get(),
                plan.motion()
                        .change()
                        .map(proposal ->
                                new Epoch.Handover(Lineup.of(sitting.group.spec()), proposal, endings.orElseThrow()))));
    }

    private Optional<SealedEpoch> sealed(Epoch next) {
        Hash hash = next.hash();
        Map<Integer, Bytes> seals = new TreeMap<>();
        for (int party = 0;
                party < epoch.members().size() && seals.size() < epoch.quorums().allButFaulty();
                party++) {
            for (Notice seal : sitting.board.by(epoch.keyOf(party), Topic.SEAL)) {
                if (epoch.keyOf(party).verify(hash, seal.body())) {
                    seals.put(party, seal.body());
                }
            }
        }
        return seals.size() < epoch.quorums().allButFaulty()
                ? Optional.empty()
                : Optional.of(new SealedEpoch(next, ImmutableSortedMap.copyOf(seals)));
    }
}
