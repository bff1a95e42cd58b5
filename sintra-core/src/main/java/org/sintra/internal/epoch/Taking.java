package org.sintra.internal.epoch;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.Identity;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** A new party's side of the dealing: it takes its parts, recovers those that it lacks, and adds them up. */
final class Taking {
    private final Sitting sitting;
    private final Plan plan;
    private final Resharing resharing;
    private final Identity next;
    private final int seat;
    private final ExchangeKey mailbox;
    private final Set<Integer> checkedDealers = new HashSet<>();
    private final Map<Hash, Salvage> salvages = new LinkedHashMap<>();
    private boolean isReady;

    private Taking(Sitting sitting, Plan plan, Resharing resharing, Identity next) {
        this.sitting = sitting;
        this.plan = plan;
        this.resharing = resharing;
        this.next = next;
        this.seat = plan.keys().indexOf(next.key());
        this.mailbox = new ExchangeKey(sitting.seedFor(plan.motion()).bytes("mailbox"));
        sitting.board.publish(next, Topic.MAILBOX, Bytes.wrap(mailbox.publicKey()));
    }

    /** Present if this party holds one of the plan's keys. */
    static Optional<Taking> of(Sitting sitting, Plan plan, Resharing resharing) {
        return Stream.of(sitting.identity, sitting.nextIdentity(plan.motion()))
                .filter(identity -> plan.keys().contains(identity.key()))
                .findFirst()
                .map(identity -> new Taking(sitting, plan, resharing, identity));
    }

    static Optional<byte[]> mailboxOf(Sitting sitting, Plan plan, int party) {
        return sitting.board.by(plan.keys().get(party), Topic.MAILBOX).stream()
                .map(notice -> notice.body().unwrap())
                .filter(ExchangeKey::isPublicKey)
                .findFirst();
    }

    /** A faulty party may pass its own part on, which would take the place of this party's. */
    boolean isRecipientOf(Notice part) {
        return part.parse(Parcel::read).stream().allMatch(parcel -> parcel.recipient() == seat);
    }

    Collection<Salvage> salvages() {
        return salvages.values();
    }

    void advance() {
        if (sitting.agenda.stage() == Stage.PLANNED) {
            IntStream.range(0, sitting.epoch.members().size()).forEach(this::checkPartOf);
        } else if (!isReady) {
            addUp(Decoder.attempt(sitting.agenda.decisions.get(Stage.PLANNED.agreements()), Dealt::readAll)
                    .orElseThrow());
        }
    }

    /** For a new party that asks for it. The values are sealed to its mailbox, so that no key of the next epoch opens them. */
    Optional<Parcel> help(int party, Hash sharing) {
        return Optional.ofNullable(sitting.agenda.stakes.get(sharing))
                .flatMap(stake -> mailboxOf(sitting, plan, party)
                        .map(key -> Salvage.help(stake, true, party, key, sitting.seedFor(plan.motion()))));
    }

    private void checkPartOf(int dealer) {
        for (Notice notice : sitting.board.by(sitting.epoch.keyOf(dealer), Topic.PART)) {
            if (checkedDealers.add(dealer)) {
                notice.parse(Parcel::read)
                        .flatMap(parcel -> partIn(dealer, parcel))
                        .ifPresentOrElse(
                                part -> {
                                    keep(part);
                                    sitting.board.publish(
                                            next,
                                            Topic.RECEIPT,
                                            new Dealt(dealer, part.commitments().hash())
                                                    .write(new Encoder())
                                                    .toBytes());
                                },
                                () -> sitting.host.fault(dealer, "dealt a bad part of the next epoch's keys"));
            }
        }
    }

    private Optional<Stake> partIn(int dealer, Parcel parcel) {
        return parcel.checkedCommitments()
                .filter(commitments -> resharing.isDealingOf(dealer, commitments))
                .flatMap(commitments -> parcel.open(seat, mailbox, in -> Stake.readHoldings(in, commitments)))
                .filter(part -> Resharing.isPartOf(seat, part));
    }

    private void addUp(List<Dealt> chosen) {
        NavigableMap<Integer, Stake> parts = new TreeMap<>();
        for (Dealt dealt : chosen) {
            checkPartOf(dealt.dealer());
            wholePart(dealt.commitments()).ifPresent(part -> parts.put(dealt.dealer(), part));
        }
        if (parts.size() == chosen.size() && (plan.isChange() || sitting.stake().hasRows())) {
            Stake sum = resharing.sum(parts, sitting::stake);
            keep(sum);
            isReady = true;
            sitting.board.publish(
                    next,
                    Topic.READY,
                    Epoch.Sharing.of(sum.commitments()).write(new Encoder()).toBytes());
        }
    }

    /** A part without its rows is kept too, since the others may need its columns for their own rows. */
    private Optional<Stake> wholePart(Hash sharing) {
        Optional<Stake> held = Optional.ofNullable(sitting.agenda.stakes.get(sharing));
        if (held.filter(Stake::hasRows).isEmpty()) {
            Optional<Stake> recovered = salvages.computeIfAbsent(
                            sharing, unused -> new Salvage(sharing, Optional.empty(), seat, mailbox))
                    .stake();
            recovered.filter(part -> held.isEmpty() || part.hasRows()).ifPresent(this::keep);
        }
        Optional<Stake> whole =
                Optional.ofNullable(sitting.agenda.stakes.get(sharing)).filter(Stake::hasRows);
        whole.ifPresent(part -> salvages.remove(sharing));
        return whole;
    }

    private void keep(Stake stake) {
        sitting.agenda.keep(stake);
        sitting.isUnsaved = true;
    }
}
