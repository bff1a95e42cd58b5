package org.sintra.internal.epoch;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.Identity;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.PublicKeys;
import org.sintra.internal.keys.SealedEpoch;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/**
 * Looks after one party's keys. It follows the group's lineage, catches up with it, takes part in each epoch's {@link Ceremony},
 * and answers whoever calls about any of that.
 *
 * <p>All calls are made from one thread, which may block. What it stores is on disk before its next answer leaves. After an
 * {@link UncheckedIOException} it must not be used again.
 */
final class Keeper {
    /** How often it calls while something is under way or a peer is not linked. Otherwise it calls only with news. */
    private static final Duration TICK = Duration.ofMillis(500);

    private final Custody custody;
    private final KeeperHost host;
    private final Rounds rounds;
    private final Orders orders;

    /** Present while it is a member or a newcomer in the latest epoch. */
    private @Nullable Sitting sitting;

    private @Nullable Ceremony ceremony;
    private @Nullable Passes passes;

    /** Anyone can claim to be in a later epoch, so that is looked into once in a tick. */
    private boolean hasHeardOfLater;

    Keeper(Custody custody, KeeperHost host) {
        this.custody = custody;
        this.host = host;
        this.rounds = new Rounds(host::after, this::call);
        this.orders = new Orders(custody, host);
    }

    void start() {
        try {
            custody.mendGroupFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        tick(PartySet.EMPTY);
    }

    /** Gives no answer to a request that is malformed, or for another group. */
    Optional<Bytes> answer(Bytes request) {
        return Decoder.attempt(request, Errand::read)
                .filter(errand -> errand.group().equals(custody.latest().id()))
                .map(errand -> errand instanceof Order order
                        ? obey(() -> orders.take(order)).encode()
                        : answer((Inquiry) errand).encode());
    }

    /** For an operator within the process. */
    Order.Answer obey(Order.Wish wish) {
        return obey(() -> orders.take(wish));
    }

    private Order.Answer obey(Orders.Attempt attempt) {
        Optional<String> refusal;
        try {
            refusal = attempt.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        settle();
        return new Order.Answer(
                custody.latest().epoch().number(),
                refusal.isEmpty(),
                refusal.orElseGet(() -> ceremony == null
                        ? custody.hasLeft()
                                ? "this party has left the group"
                                : "this party is catching up with the group's keys"
                        : ceremony.report()));
    }

    private News answer(Inquiry inquiry) {
        PublicGroup latest = custody.latest();
        if (inquiry.epoch() > latest.epoch().number() && !hasHeardOfLater) {
            hasHeardOfLater = true;
            rounds.onCalledBy(contact -> true);
        }
        Optional<PartyKey> reader = Stream.concat(
                        latest.epoch().keys().stream(), newcomers().map(Contact::key))
                .filter(key ->
                        inquiry.epoch() == latest.epoch().number() && key.id().equals(inquiry.reader()))
                .findFirst()
                .filter(key -> passes().isFrom(key, inquiry));
        rounds.onCalledBy(contact -> inquiry.hasNews() && reader.equals(Optional.of(contact.key())));
        rounds.callAllDue();
        if (reader.isEmpty() || !inquiry.hasCommitments() || ceremony == null) {
            return News.ofLineage(latest.keys(), inquiry);
        }
        return new News(
                List.of(),
                Optional.empty(),
                News.page(ceremony.offers(inquiry.reader(), inquiry.stage(), Set.copyOf(inquiry.held())), Notice::size),
                News.page(
                        inquiry.needs().stream().distinct().flatMap(sharing -> help(inquiry, sharing).stream()),
                        parcel -> parcel.write(new Encoder()).toBytes().size()));
    }

    private Optional<Parcel> help(Inquiry inquiry, Hash sharing) {
        Bytes reader = inquiry.reader();
        Epoch epoch = custody.latest().epoch();
        int seat = Lists.transform(epoch.keys(), PartyKey::id).indexOf(reader);
        if (!sharing.equals(epoch.commitments())) {
            return requireNonNull(ceremony).help(reader, sharing);
        }
        return custody.secrets()
                .stake()
                .filter(stake ->
                        seat >= 0 && ExchangeKey.isPublicKey(inquiry.helpKey().unwrap()))
                .map(stake -> Salvage.help(stake, false, seat, inquiry.helpKey().unwrap(), host.newSeed()));
    }

    private void tick(PartySet linked) {
        hasHeardOfLater = false;
        orders.askIfDue();
        List<PartyKey> members = custody.latest().epoch().keys();
        boolean isBusy = sitting == null
                || !sitting.isOld()
                || requireNonNull(ceremony).isActive()
                || custody.salvage().isPresent();
        rounds.markDue(contact ->
                isBusy || !members.contains(contact.key()) || !linked.contains(members.indexOf(contact.key())));
        settle();
        host.after(TICK, () -> host.linked(this::tick));
    }

    private void call(Contact contact, boolean hasNews, Consumer<Rounds.Outcome> then) {
        PublicGroup latest = custody.latest();
        Inquiry inquiry = new Inquiry(
                latest.id(),
                latest.epoch().number(),
                latest.keys().isComplete(),
                custody.identity().key().id(),
                custody.agenda().stage(),
                hasNews,
                ceremony == null ? List.of() : ceremony.tagsOf(contact.key()),
                salvagesAt(contact).entrySet().stream()
                        .filter(each -> each.getKey().needs(each.getValue()))
                        .map(each -> each.getKey().sharing)
                        .toList(),
                custody.salvage().map(Salvage::publicKey).orElse(Bytes.EMPTY),
                Bytes.EMPTY);
        host.call(contact.address(), passes().proven(contact.key(), inquiry).encode(), reply -> {
            then.accept(reply.map(bytes -> Decoder.attempt(bytes, News::read)
                            .map(news -> take(contact, news))
                            .orElse(Rounds.Outcome.WASTE))
                    .orElse(Rounds.Outcome.FAILURE));
            settle();
        });
    }

    private Passes passes() {
        Identity own = custody.identity();
        if (passes == null || !passes.isOf(own, custody.latest().epoch())) {
            passes = new Passes(own, custody.latest().epoch());
        }
        return passes;
    }

    private Stream<Contact> newcomers() {
        return ceremony == null ? Stream.empty() : ceremony.newcomers().stream();
    }

    /** The recoveries that a contact could help with, each with the contact's index in that sharing. */
    private Map<Salvage, Integer> salvagesAt(Contact contact) {
        Map<Salvage, Integer> salvages = new LinkedHashMap<>();
        int index = custody.latest().epoch().keys().indexOf(contact.key());
        custody.salvage().filter(salvage -> index >= 0).ifPresent(salvage -> salvages.put(salvage, index));
        Ceremony running = ceremony;
        if (running != null) {
            running.seatOf(contact.key().id())
                    .ifPresent(seat -> running.salvages().forEach(salvage -> salvages.put(salvage, seat)));
        }
        return salvages;
    }

    private Rounds.Outcome take(Contact contact, News news) {
        boolean isOfUse = news.addTo(custody.latest().keys()).map(this::follow).orElse(false);
        for (Notice notice : news.notices()) {
            Board.Verdict verdict = ceremony == null ? Board.Verdict.UNWANTED : ceremony.take(notice);
            if (verdict == Board.Verdict.FORGED) {
                return Rounds.Outcome.WASTE;
            }
            isOfUse |= verdict == Board.Verdict.NEWS;
        }
        for (Map.Entry<Salvage, Integer> salvage : salvagesAt(contact).entrySet()) {
            isOfUse |= news.help().stream()
                    .filter(parcel -> parcel.sharing().equals(salvage.getKey().sharing))
                    .findFirst()
                    .map(parcel -> salvage.getKey().take(salvage.getValue(), parcel))
                    .orElse(false);
        }
        return isOfUse ? Rounds.Outcome.NEWS : news.isEmpty() ? Rounds.Outcome.NOTHING : Rounds.Outcome.WASTE;
    }

    private boolean follow(PublicKeys keys) {
        try {
            boolean isNews = custody.follow(keys);
            if (isNews) {
                sitting = null;
                ceremony = null;
            }
            return isNews;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes every step that it can, stores what it must, and makes the calls that are due. */
    private void settle() {
        boolean hasNews;
        try {
            hasNews = custody.catchUp();
            hasNews |= advanceCeremony();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        PartyKey self = custody.identity().key();
        rounds.keepOnly(Stream.concat(Contact.membersOf(custody.latest()).stream(), newcomers())
                .filter(contact -> !contact.key().equals(self))
                .toList());
        if (hasNews) {
            rounds.announce();
        }
        rounds.callAllDue();
    }

    /** Returns whether it has come any further. */
    private boolean advanceCeremony() throws IOException {
        if (!custody.isCurrent()) {
            return false;
        }
        if (sitting == null || ceremony == null) {
            long number = custody.secrets().epoch();
            sitting = new Sitting(
                    custody.latest(),
                    custody.identity(),
                    custody.agenda(),
                    host,
                    () -> custody.secrets().stake(),
                    rounds,
                    action -> turnIn(number, action));
            ceremony = new Ceremony(sitting);
        }
        int published = sitting.board.publishedCount();
        Optional<SealedEpoch> next = ceremony.advance();
        boolean hasNews = sitting.isUnsaved || published != sitting.board.publishedCount();
        if (sitting.isUnsaved) {
            sitting.isUnsaved = false;
            custody.saveAgenda();
        }
        if (next.isPresent()) {
            PublicKeys keys = custody.latest().keys();
            checkState(
                    follow(new PublicKeys(keys.lineage().extend(List.of(next.get())), keys.commitments())),
                    "a sealed epoch does not follow");
            custody.catchUp();
            advanceCeremony();
        }
        return hasNews || next.isPresent();
    }

    private void turnIn(long epoch, Runnable action) {
        if (sitting != null && sitting.epoch.number() == epoch) {
            action.run();
            settle();
        }
    }
}
