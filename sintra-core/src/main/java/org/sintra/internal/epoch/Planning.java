package org.sintra.internal.epoch;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;

/** The first stage of a ceremony: from the operators' wishes, by way of motions and cards, to the {@link Plan}. */
final class Planning {
    private final Sitting sitting;
    private final Epoch epoch;
    private final Map<Motion, Backing> motions = new LinkedHashMap<>();
    private final Set<Motion> announced = new HashSet<>();
    private final Set<Hash> checkedPetitions = new HashSet<>();
    private final Supplier<Boolean> hasRoomForRefresh;

    Planning(Sitting sitting) {
        this.sitting = sitting;
        this.epoch = sitting.epoch;
        this.hasRoomForRefresh =
                Suppliers.memoize(() -> sitting.group.keys().lineage().hasRoomFor(false));
        sitting.agenda.petitions.forEach(
                petition -> Motion.of(petition, sitting.group).ifPresent(motion -> motions.put(motion, petition)));
    }

    /** Those that have enough backing. */
    Set<Motion> motions() {
        return motions.keySet();
    }

    void advance() {
        if (sitting.isOld()) {
            if (sitting.agenda.wantsRefresh) {
                sitting.publish(Topic.ASK, Motion.REFRESH.encode());
            }
            sitting.agenda.approved.forEach(motion -> sitting.publish(Topic.APPROVAL, motion.encode()));
        }
        if (sitting.agenda.stage() == Stage.OPEN) {
            gatherPetitions();
        }
        motions.forEach(this::announce);
        if (sitting.isOld() && sitting.agenda.stage() == Stage.OPEN && !motions.isEmpty()) {
            sitting.agree(
                    Stage.OPEN,
                    this::planOf,
                    () -> motions.keySet().stream()
                            .flatMap(motion -> proposalFor(motion).stream())
                            .findFirst());
        }
    }

    /** The newcomers of a motion whose cards have not come, or who do not answer at the address that it gives. */
    List<Contact> absentNewcomers(Motion motion) {
        return motion.newcomers().stream()
                .filter(newcomer -> cardOf(newcomer.key(), motion).isEmpty() || !sitting.isUp(newcomer))
                .toList();
    }

    private void gatherPetitions() {
        Board board = sitting.board;
        board.backed(Topic.ASK, epoch.keys(), epoch.quorums().oneHonest()).forEach(this::consider);
        board.backed(Topic.APPROVAL, epoch.keys(), epoch.quorums().allButFaulty())
                .forEach(this::consider);
        board.tally(Topic.PETITION, epoch.keys()).keySet().stream()
                .filter(body -> checkedPetitions.add(body.hash()))
                .forEach(body -> Decoder.attempt(body, Backing::read).ifPresent(this::consider));
    }

    private void consider(Backing petition) {
        if (motions.values().stream().noneMatch(known -> known.body().equals(petition.body()))
                && (!petition.body().equals(Motion.REFRESH.encode()) || hasRoomForRefresh.get())) {
            Motion.of(petition, sitting.group).ifPresent(motion -> {
                motions.put(motion, petition);
                sitting.agenda.petitions.add(petition);
                sitting.isUnsaved = true;
            });
        }
    }

    private void announce(Motion motion, Backing petition) {
        if (!announced.add(motion)) {
            return;
        }
        if (sitting.isOld()) {
            sitting.publish(Topic.PETITION, petition.write(new Encoder()).toBytes());
        }
        PartyKey own = sitting.identity.key();
        if (motion.keys(epoch).contains(own)) {
            sitting.publish(
                    Topic.CARD,
                    Card.of(sitting.epochHash, motion, own, sitting.nextIdentity(motion))
                            .encode());
        }
    }

    private Optional<Notice> cardOf(PartyKey party, Motion motion) {
        Hash wanted = motion.hash();
        return sitting.board.by(party, Topic.CARD).stream()
                .filter(notice -> notice.parse(Card::read)
                        .filter(card -> card.motion().equals(wanted))
                        .isPresent())
                .findFirst();
    }

    private Optional<Bytes> proposalFor(Motion motion) {
        List<PartyKey> present = motion.keys(epoch);
        List<Notice> cards = present.stream()
                .flatMap(party -> cardOf(party, motion).stream())
                .toList();
        if (cards.size() < motion.quorums(epoch).allButFaulty()
                || !absentNewcomers(motion).isEmpty()
                || keysAfter(motion, cards).isEmpty()
                || !sitting.goesOnWithout(
                        present.stream().filter(party -> cardOf(party, motion).isEmpty()))) {
            return Optional.empty();
        }
        return Optional.of(requireNonNull(motions.get(motion))
                .write(new Encoder())
                .list(cards, Notice::write)
                .toBytes());
    }

    /** Pure. */
    private Optional<Bytes> planOf(Bytes proposal) {
        record Parsed(Backing petition, List<Notice> cards) {}
        return Decoder.attempt(
                        proposal, in -> new Parsed(Backing.read(in), in.list(1, Limits.MAX_PARTIES, Notice::read)))
                .flatMap(parsed -> Motion.of(parsed.petition(), sitting.group)
                        .flatMap(motion ->
                                keysAfter(motion, parsed.cards()).map(keys -> new Plan(motion, keys).encode())));
    }

    /**
     * The new parties' keys, if n−t of them have signed cards, and all the newcomers. Only a faulty party's card is unsound or
     * has another's key, and that party keeps the key that it has. Pure.
     */
    private Optional<List<PartyKey>> keysAfter(Motion motion, List<Notice> cards) {
        List<PartyKey> present = motion.keys(epoch);
        List<PartyKey> next = new ArrayList<>(present);
        Set<Bytes> taken = Stream.concat(present.stream(), epoch.keys().stream())
                .map(PartyKey::id)
                .collect(Collectors.toCollection(HashSet::new));
        Set<PartyKey> signers = new HashSet<>();
        for (Notice notice : cards) {
            int seat = Lists.transform(present, PartyKey::id).indexOf(notice.author());
            Optional<Card> card =
                    notice.parse(Card::read).filter(parsed -> parsed.motion().equals(motion.hash()));
            if (seat < 0
                    || card.isEmpty()
                    || !signers.add(present.get(seat))
                    || !present.get(seat)
                            .verify(Notice.digest(sitting.epochHash, Topic.CARD, notice.body()), notice.signature())) {
                return Optional.empty();
            }
            if (card.get().isSound(sitting.epochHash, present.get(seat))
                    && taken.add(card.get().key().id())) {
                next.set(seat, card.get().key());
            }
        }
        boolean isEnough = signers.size() >= motion.quorums(epoch).allButFaulty()
                && motion.newcomers().stream().map(Contact::key).allMatch(signers::contains);
        return isEnough ? Optional.of(next) : Optional.empty();
    }
}
