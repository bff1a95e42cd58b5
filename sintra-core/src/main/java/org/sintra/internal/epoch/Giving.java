package org.sintra.internal.epoch;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.sintra.internal.keys.Dealing;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;

/** An old party's side of the dealing: it deals to every mailbox, and agrees with the others on the dealings that count. */
final class Giving {

    private final Sitting sitting;
    private final Plan plan;
    private final Resharing resharing;
    private final Supplier<Dealing> dealing;
    private final Set<Integer> served = new HashSet<>();

    Giving(Sitting sitting, Plan plan, Resharing resharing) {
        this.sitting = sitting;
        this.plan = plan;
        this.resharing = resharing;
        this.dealing = Suppliers.memoize(() ->
                resharing.deal(sitting.stake(), sitting.seedFor(plan.motion()).child("dealing")));
    }

    /** Gives its part for itself, if it is a new party too, to the taker. */
    void advance(Consumer<Notice> taker) {
        for (int party = 0; party < plan.keys().size(); party++) {
            Optional<byte[]> mailbox =
                    served.contains(party) ? Optional.empty() : Taking.mailboxOf(sitting, plan, party);
            if (mailbox.isPresent() && served.add(party)) {
                Stake part = dealing.get().stakeOf(party);
                Bytes body = Parcel.seal(
                                part.commitments(),
                                true,
                                party,
                                mailbox.get(),
                                part.writeHoldings(new Encoder()),
                                sitting.seedFor(plan.motion()))
                        .write(new Encoder())
                        .toBytes();
                PartyKey reader = plan.motion().keys(sitting.epoch).get(party);
                if (reader.equals(sitting.identity.key())) {
                    taker.accept(Notice.sign(sitting.epochHash, sitting.identity, Topic.PART, body));
                } else {
                    sitting.board.publishFor(reader.id(), sitting.identity, Topic.PART, body);
                }
            }
        }
        if (sitting.agenda.stage() == Stage.PLANNED) {
            sitting.agree(Stage.PLANNED, this::dealersOf, this::proposal);
        }
    }

    private Optional<Bytes> proposal() {
        Map<Integer, Backing> byDealer = new TreeMap<>();
        for (Backing receipts : sitting.board.backed(
                Topic.RECEIPT, plan.keys(), resharing.quorums().allButFaulty())) {
            Decoder.attempt(receipts.body(), Dealt::read).ifPresent(dealt -> byDealer.put(dealt.dealer(), receipts));
        }
        return byDealer.size() < resharing.dealersNeeded()
                ? Optional.empty()
                : Optional.of(new Encoder()
                        .list(List.copyOf(byDealer.values()).subList(0, resharing.dealersNeeded()), Backing::write)
                        .toBytes());
    }

    /** Pure. */
    private Optional<Bytes> dealersOf(Bytes proposal) {
        return Decoder.attempt(
                        proposal, in -> in.list(resharing.dealersNeeded(), resharing.dealersNeeded(), Backing::read))
                .map(all -> all.stream()
                        .filter(receipts -> receipts.holds(
                                sitting.epochHash,
                                Topic.RECEIPT,
                                plan.keys(),
                                resharing.quorums().allButFaulty()))
                        .flatMap(receipts -> Decoder.attempt(receipts.body(), Dealt::read).stream())
                        .toList())
                .filter(dealers -> dealers.size() == resharing.dealersNeeded()
                        && Comparators.isInStrictOrder(dealers, Comparator.comparingInt(Dealt::dealer)))
                .map(dealers -> new Encoder().list(dealers, Dealt::write).toBytes());
    }
}
