package org.sintra.service.internal.client;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sintra.internal.machine.Quorums;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Outcome;

/** The queries that are not ordered. One that t+1 parties do not soon answer alike is ordered after all. */
final class Peeks {
    private static final class Peek {
        final Call call;
        final long sentNanos;
        final Replies replies;
        final Set<Integer> awaited;

        Peek(Call call, long sentNanos, Replies replies, Set<Integer> awaited) {
            this.call = call;
            this.sentNanos = sentNanos;
            this.replies = replies;
            this.awaited = awaited;
        }
    }

    private final Quorums quorums;
    private final ClientHost host;
    private final Consumer<Call> order;

    /** The oldest comes first. */
    private final Map<Long, Peek> open = new LinkedHashMap<>();

    private long nextId;

    Peeks(Quorums quorums, ClientHost host, Consumer<Call> order) {
        this.quorums = quorums;
        this.host = host;
        this.order = order;
    }

    /** Asks for the answer in a state that has all before a position. */
    void add(Call call, long position, Set<Integer> linked) {
        Set<Integer> asked = linked.stream().filter(host::isWritable).collect(Collectors.toCollection(TreeSet::new));
        if (asked.size() < quorums.oneHonest()) {
            order.accept(call);
            return;
        }
        Ask ask = new Ask.Peek(nextId, position, call.request.payload());
        open.put(nextId++, new Peek(call, host.nanoTime(), new Replies(quorums.parties()), asked));
        asked.forEach(party -> host.send(party, ask));
    }

    void onAnswer(int party, Answer.Peeked answer) {
        Peek peek = open.get(answer.id());
        if (peek == null || !peek.awaited.remove(party)) {
            return;
        }
        Optional<Outcome> agreed =
                answer.outcome().filter(outcome -> peek.replies.add(party, outcome) == quorums.oneHonest());
        if (agreed.isPresent() || peek.awaited.isEmpty()) {
            open.remove(answer.id());
            agreed.ifPresentOrElse(
                    outcome -> peek.call.end(new Verdict.Answered(outcome)), () -> order.accept(peek.call));
        }
    }

    OptionalLong waitingSince() {
        return open.values().stream().mapToLong(peek -> peek.sentNanos).findFirst();
    }

    Stream<Call> calls() {
        return open.values().stream().map(peek -> peek.call);
    }

    /** Has those ordered that a test of their calls and their times of sending picks. */
    void orderIf(BiPredicate<Call, Long> isDue) {
        open.values().removeIf(peek -> {
            boolean isPicked = isDue.test(peek.call, peek.sentNanos);
            if (isPicked) {
                order.accept(peek.call);
            }
            return isPicked;
        });
    }
}
