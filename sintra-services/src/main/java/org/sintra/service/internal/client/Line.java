package org.sintra.service.internal.client;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.SessionId;

/**
 * One session: its requests, numbered in the order of the calls. The replicas apply a request only after the one before,
 * so when anything is lost the line goes back to the oldest that lacks its outcome.
 */
final class Line {
    private static final class Sent {
        final Call call;
        final long seen;
        Replies replies;
        long sentNanos;
        int copies;
        boolean isAnswered;

        Sent(Call call, long seen, Replies replies) {
            this.call = call;
            this.seen = seen;
            this.replies = replies;
        }
    }

    /** Requests that go out together, and where they belong. */
    record Lot(long floor, long first, long seen, List<Request> requests) {}

    final SessionId id;
    private Quorums quorums;

    /** Present for a ticket, whose one request may have been sent before, by anyone. */
    private final OptionalLong ticketSeen;

    private final Deque<Call> unsent = new ArrayDeque<>();

    /** From the floor on. One whose call is over stays while it is behind one that is not, since it holds a number. */
    private final List<Sent> sent = new ArrayList<>();

    private final Deque<Long> lotEnds = new ArrayDeque<>();
    private long[] fullAt;
    private PartySet expiredAt = PartySet.EMPTY;
    private long floor;
    private long cursor;

    Line(SessionId id, Quorums quorums, OptionalLong ticketSeen) {
        this.id = id;
        this.quorums = quorums;
        this.ticketSeen = ticketSeen;
        this.fullAt = new long[quorums.parties()];
    }

    /** A ticket's request has its number from the start, since its outcome may come before it is sent. */
    void add(Call call) {
        ticketSeen.ifPresentOrElse(
                seen -> sent.add(new Sent(call, seen, new Replies(quorums.parties()))), () -> unsent.add(call));
    }

    long floor() {
        return floor;
    }

    boolean isIdle() {
        return unsent.isEmpty() && sent.isEmpty();
    }

    int lotsUnderWay() {
        return lotEnds.size();
    }

    /** When the oldest request that is under way was last sent. */
    OptionalLong waitingSince() {
        return cursor > floor ? OptionalLong.of(sent.get(0).sentNanos) : OptionalLong.empty();
    }

    /** All that is ready and fits, if anything is. */
    Optional<Lot> nextLot(long seen, long nowNanos) {
        List<Request> requests = new ArrayList<>();
        long first = cursor;
        int room = ServiceLimits.FULL_BUNDLE_BYTES;
        while (requests.size() < ServiceLimits.BUNDLE_REQUESTS && (cursor < floor + sent.size() || !unsent.isEmpty())) {
            boolean isNew = cursor == floor + sent.size();
            Request request = (isNew ? unsent.getFirst() : at(cursor).call).request;
            room -= request.size();
            if (room < 0 && !requests.isEmpty()) {
                break;
            }
            if (isNew) {
                sent.add(new Sent(unsent.removeFirst(), seen, new Replies(quorums.parties())));
            }
            at(cursor).sentNanos = nowNanos;
            at(cursor++).copies++;
            requests.add(request);
        }
        if (requests.isEmpty()) {
            return Optional.empty();
        }
        lotEnds.add(cursor);
        return Optional.of(new Lot(floor, first, at(first).seen, requests));
    }

    /** Answers under the keys of two epochs must not be counted together. */
    void regroup(Quorums next) {
        quorums = next;
        fullAt = new long[next.parties()];
        expiredAt = PartySet.EMPTY;
        sent.forEach(each -> each.replies = new Replies(next.parties()));
        goBack();
    }

    void goBack() {
        cursor = floor;
        lotEnds.clear();
    }

    /** Hears of each outcome that t+1 parties agree on, before its call does. */
    @FunctionalInterface
    interface Listener {
        /** The time is absent for a request that was sent more than once. */
        void onAgreed(Outcome outcome, OptionalLong sentNanos);
    }

    void onResults(int party, Answer.Results results, Listener listener) {
        long end = floor + sent.size();
        for (int i = 0; i < results.outcomes().size() && results.first() < end - i; i++) {
            Outcome outcome = results.outcomes().get(i);
            Sent each = results.first() + i < floor ? null : at(results.first() + i);
            if (each != null && !each.isAnswered && each.replies.add(party, outcome) == quorums.oneHonest()) {
                each.isAnswered = true;
                listener.onAgreed(outcome, each.copies == 1 ? OptionalLong.of(each.sentNanos) : OptionalLong.empty());
                each.call.end(new Verdict.Answered(outcome));
            }
        }
        raiseFloor();
        fullAt[party] = results.isFull() ? results.first() + results.outcomes().size() : fullAt[party];
        if (floor > 0 && Arrays.stream(fullAt).filter(number -> number == floor).count() >= quorums.oneHonest()) {
            Arrays.fill(fullAt, 0);
            goBack();
        }
    }

    /** Returns whether an honest party is among those that say so of a request under way. */
    boolean onExpired(int party, long end) {
        expiredAt = end > floor ? expiredAt.with(party) : expiredAt;
        return expiredAt.size() >= quorums.oneHonest();
    }

    /** Ends the calls that a test picks, each with what is known of it. */
    void giveUp(Predicate<Call> isDue, String why) {
        unsent.removeIf(call -> {
            if (isDue.test(call)) {
                call.end(new Verdict.NotApplied(why));
            }
            return call.isOver();
        });
        sent.stream().map(each -> each.call).filter(isDue).forEach(call -> call.end(new Verdict.Unknown(why)));
        long before = floor;
        raiseFloor();
        if (floor > before) {
            // Those that follow may be stuck behind one that was lost, until the replicas hear of the new floor.
            goBack();
        }
    }

    boolean hasSent(Predicate<Call> test) {
        return sent.stream().anyMatch(each -> each.copies > 0 && !each.call.isOver() && test.test(each.call));
    }

    /** Removes the calls that have not been sent. */
    List<Call> takeUnsent() {
        List<Call> calls = List.copyOf(unsent);
        unsent.clear();
        return calls;
    }

    Stream<Call> calls() {
        return Stream.concat(sent.stream().map(each -> each.call), unsent.stream())
                .filter(call -> !call.isOver());
    }

    private void raiseFloor() {
        int over = 0;
        while (over < sent.size() && sent.get(over).call.isOver()) {
            over++;
        }
        sent.subList(0, over).clear();
        floor += over;
        cursor = Math.max(cursor, floor);
        while (!lotEnds.isEmpty() && lotEnds.getFirst() <= floor) {
            lotEnds.removeFirst();
        }
    }

    private Sent at(long number) {
        return sent.get((int) (number - floor));
    }
}
