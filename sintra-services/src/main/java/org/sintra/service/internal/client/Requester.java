package org.sintra.service.internal.client;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.SessionId;

/**
 * Gets a client's requests applied, once each.
 *
 * <ol>
 *   <li>It signs all that is ready as one bundle, and gives that to one party, its <i>relay</i>, to be ordered.
 *   <li>Every party sends the outcomes. One counts when t+1 have sent the same.
 *   <li>When the relay is lost or slow, it turns to the next party, and sends all that lacks an outcome again.
 * </ol>
 *
 * <p>Its driver makes all calls from one thread, and calls {@link #settle} after each lot of them, and after each timer.
 */
public final class Requester {
    /** More would make the bundles smaller, and each costs every party a signature check. */
    private static final int BUNDLES_UNDER_WAY = 2;

    private static final long REREAD_NANOS = Duration.ofMillis(20).toNanos();

    private record Ticketed(Stub stub, Call call) {}

    private final Realm realm;
    private final SigningKey key;
    private final ClientHost host;
    private Parties parties;
    private Peeks peeks;
    private final Patience patience = new Patience();
    private final Alarm deadlines;
    private final Alarm retries;
    private final Alarm rereads;
    private final List<Call> undecided = new ArrayList<>();
    private final Map<SessionId, Line> lines = new LinkedHashMap<>();
    private final Deque<Ticketed> waitingTickets = new ArrayDeque<>();
    private final Map<Call, Consumer<Stub>> wantedTickets = new LinkedHashMap<>();
    private Line main;
    private int relay;

    /** The position after the last request whose outcome it has. */
    private long answered;

    /** Starts with this party as its relay, if that can be reached. */
    public Requester(Realm realm, SigningKey key, ClientHost host, int firstRelay) {
        this.realm = realm;
        this.key = key;
        this.host = host;
        this.parties = new Parties(realm);
        this.peeks = new Peeks(realm.quorums(), host, this::onUndecided);
        this.rereads = new Alarm(host, this::reread);
        this.deadlines = new Alarm(host, this::onDeadline);
        this.retries = new Alarm(host, this::onImpatience);
        this.relay = firstRelay;
        this.main = open(host.newSession(), OptionalLong.empty());
    }

    public void order(Call call) {
        main.add(call);
        deadlines.ringBy(call.deadlineNanos);
    }

    public void order(Stub ticket, Call call) {
        waitingTickets.add(new Ticketed(ticket, call));
        deadlines.ringBy(call.deadlineNanos);
    }

    public void peek(Call call) {
        peeks.add(call, answered, parties.linked());
        deadlines.ringBy(call.deadlineNanos);
    }

    /** Makes a ticket as soon as it is linked to a quorum, and then ends the call, whose request is not sent. */
    public void newTicket(Call call, Consumer<Stub> then) {
        wantedTickets.put(call, then);
        deadlines.ringBy(call.deadlineNanos);
    }

    public void onAnswer(int party, Answer answer) {
        if (answer instanceof Answer.Results results && lines.containsKey(results.session())) {
            requireNonNull(lines.get(results.session())).onResults(party, results, this::onAgreed);
        } else if (answer instanceof Answer.Status status && parties.onStatus(party, status)) {
            lines.values().forEach(line -> host.send(party, new Ask.Watch(line.id, line.floor())));
            patience.reset();
        } else if (answer instanceof Answer.Peeked peeked) {
            peeks.onAnswer(party, peeked);
        } else if (answer instanceof Answer.Expired expired) {
            Optional.ofNullable(lines.get(expired.session()))
                    .filter(line -> line.onExpired(party, expired.end()))
                    .ifPresent(this::abandon);
        }
    }

    /** The connection to a party has ended, or could not be made. */
    public void onUnlinked(int party, String why) {
        parties.onUnlinked(party, why);
        if (party == relay) {
            lines.values().forEach(Line::goBack);
        }
    }

    /** The realm is in a later epoch, and all the connections have ended. */
    public void onRegrouped() {
        long seen = parties.seen();
        parties = new Parties(realm);
        parties.saw(seen);
        peeks.orderIf((call, sentNanos) -> true);
        peeks = new Peeks(realm.quorums(), host, this::onUndecided);
        lines.values().forEach(line -> line.regroup(realm.quorums()));
        relay %= realm.parties();
    }

    /** Ends every call. */
    public void giveUp(String why) {
        giveUp(call -> true, why);
    }

    /** Sends what is ready. */
    public void settle() {
        if (parties.isUnwelcome()) {
            giveUp("the " + realm + " does not admit this client");
        }
        lines.values().stream()
                .filter(line -> !line.equals(main) && line.isIdle())
                .toList()
                .forEach(this::close);
        openTickets();
        if (parties.hasQuorum()) {
            relay = parties.linked().contains(relay) ? relay : parties.after(relay);
            lines.values().forEach(this::send);
            wantedTickets.forEach((call, then) -> {
                then.accept(new Stub(host.newSession(), parties.seen()));
                call.end(new Verdict.Answered(new Outcome(parties.seen(), false, Bytes.EMPTY)));
            });
            wantedTickets.clear();
        }
        waitingSince().ifPresent(since -> retries.ringBy(since + patience.nanos()));
    }

    /** On a secure service a bundle that came out of turn would be read and not applied, so only one is under way. */
    private void send(Line line) {
        while (line.lotsUnderWay() < (parties.isSecure() ? 1 : BUNDLES_UNDER_WAY)) {
            Line.Lot lot = line.nextLot(parties.seen(), host.nanoTime()).orElse(null);
            if (lot == null) {
                return;
            }
            Bundle.Header header =
                    new Bundle.Header(Key.of(key.verifyingKey()), line.id, lot.floor(), lot.first(), lot.seen());
            Bytes bundle = Bundle.sign(realm, key, header, lot.requests()).encode();
            host.send(relay, new Ask.Submit(parties.isSecure() ? host.encrypt(bundle) : bundle));
        }
    }

    /** To order a read at a site would send it over the wide area, so there it is tried again. */
    private void onUndecided(Call read) {
        if (realm.group().spec().site()) {
            undecided.add(read);
            rereads.ringBy(host.nanoTime() + REREAD_NANOS);
        } else {
            order(read);
        }
    }

    private void reread() {
        List<Call> due = List.copyOf(undecided);
        undecided.clear();
        due.forEach(this::peek);
    }

    private void onAgreed(Outcome outcome, OptionalLong sentNanos) {
        answered = Math.max(answered, outcome.position() + 1);
        parties.saw(answered);
        sentNanos.ifPresent(nanos -> patience.onAnswered(host.nanoTime() - nanos));
    }

    private void onImpatience() {
        long tooOld = host.nanoTime() - patience.nanos();
        peeks.orderIf((call, sentNanos) -> sentNanos - tooOld <= 0);
        if (lines.values().stream()
                .flatMapToLong(line -> line.waitingSince().stream())
                .anyMatch(since -> since - tooOld <= 0)) {
            patience.onRunOut();
            turnToNextParty();
        }
    }

    private void turnToNextParty() {
        relay = parties.after(relay);
        lines.values().forEach(Line::goBack);
    }

    private void onDeadline() {
        long now = host.nanoTime();
        Predicate<Call> isDue = call -> call.deadlineNanos - now <= 0;
        // Otherwise a relay could drop every call whose deadline is shorter than the patience.
        if (lines.values().stream().anyMatch(line -> line.hasSent(isDue))) {
            turnToNextParty();
        }
        giveUp(isDue, "the " + realm + " has not answered in time" + parties.unreached());
        Streams.concat(
                        lines.values().stream().flatMap(Line::calls),
                        peeks.calls(),
                        undecided.stream(),
                        wantedTickets.keySet().stream(),
                        waitingTickets.stream().map(Ticketed::call))
                .mapToLong(call -> call.deadlineNanos - now)
                .min()
                .ifPresent(left -> deadlines.ringBy(now + left));
    }

    private void giveUp(Predicate<Call> isDue, String why) {
        peeks.orderIf((call, sentNanos) -> isDue.test(call));
        undecided.stream().filter(isDue).forEach(call -> call.end(new Verdict.NotApplied(why)));
        undecided.removeIf(Call::isOver);
        lines.values().forEach(line -> line.giveUp(isDue, why));
        waitingTickets.stream().map(Ticketed::call).filter(isDue).forEach(call -> call.end(new Verdict.Unknown(why)));
        waitingTickets.removeIf(waiting -> waiting.call().isOver());
        wantedTickets.keySet().stream().filter(isDue).forEach(call -> call.end(new Verdict.NotApplied(why)));
        wantedTickets.keySet().removeIf(Call::isOver);
    }

    /** The replicas have evicted the session. What has not been sent goes into a new one. */
    private void abandon(Line line) {
        close(line);
        if (line.equals(main)) {
            main = open(host.newSession(), OptionalLong.empty());
            line.takeUnsent().forEach(main::add);
        }
        line.giveUp(call -> true, "the " + realm + " no longer knows whether it has applied the request");
    }

    /** A second call with one ticket waits for the first. */
    private void openTickets() {
        waitingTickets.removeIf(waiting -> {
            boolean hasRoom = lines.size() <= ServiceLimits.OPEN_TICKETS
                    && !lines.containsKey(waiting.stub().session());
            if (hasRoom) {
                open(waiting.stub().session(), OptionalLong.of(waiting.stub().seen()))
                        .add(waiting.call());
            }
            return hasRoom;
        });
    }

    private Line open(SessionId id, OptionalLong ticketSeen) {
        Line line = new Line(id, realm.quorums(), ticketSeen);
        lines.put(id, line);
        parties.linked().forEach(party -> host.send(party, new Ask.Watch(id, 0)));
        return line;
    }

    private void close(Line line) {
        lines.remove(line.id);
        parties.linked().forEach(party -> host.send(party, new Ask.Unwatch(line.id)));
    }

    private OptionalLong waitingSince() {
        long now = host.nanoTime();
        OptionalLong age = LongStream.concat(
                        lines.values().stream().flatMapToLong(line -> line.waitingSince().stream()),
                        peeks.waitingSince().stream())
                .map(since -> now - since)
                .max();
        return age.isPresent() ? OptionalLong.of(now - age.getAsLong()) : age;
    }
}
