package org.sintra.testkit.internal.service;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.Violation;

/**
 * What the clients have asked and accepted. Each answer must be that of a place in the {@link Execution} which is no earlier
 * than that of any answer before the call, and that makes the history linearizable.
 */
public final class History {
    /**
     * A request as its client saw it. Times are a count of calls and answers.
     *
     * @param answeredAt with the result, absent if the outcome is unknown
     * @param result absent too if the request has failed
     */
    public record Line(
            int process,
            Operation.Kind kind,
            Bytes payload,
            long calledAt,
            OptionalLong answeredAt,
            Optional<Bytes> result) {}

    private final List<Operation> operations = new ArrayList<>();
    /** For each client process, how many commands it knows to have been applied. */
    private final Map<Integer, Integer> knownTo = new HashMap<>();

    private int known;
    private long clock;

    History() {}

    /** All but the requests that were reported not applied. */
    public List<Line> lines() {
        return operations.stream()
                .filter(each -> !each.isReportedNotApplied)
                .map(each -> new Line(
                        each.process,
                        each.kind,
                        each.payload,
                        each.calledAt,
                        each.accepted == null ? OptionalLong.empty() : OptionalLong.of(each.answeredAt),
                        Optional.ofNullable(each.accepted)
                                .filter(response -> !response.hasFailed())
                                .map(Response::bytes)))
                .toList();
    }

    List<Operation> operations() {
        return operations;
    }

    Operation onCall(String client, int process, Operation.Kind kind, byte[] payload) {
        int floor = kind == Operation.Kind.STALE_QUERY ? knownTo.getOrDefault(process, 0) : known;
        Operation operation =
                new Operation(operations.size(), client, process, kind, Bytes.copyOf(payload), ++clock, floor);
        operations.add(operation);
        return operation;
    }

    void onAnswered(Operation operation, int process, Response response) {
        Violation.unless(
                operation.responses.containsValue(response),
                "integrity: %s is answered with %s, which no honest replica gave",
                operation,
                response);
        operation.place = operation.responses.tailMap(operation.floor).entrySet().stream()
                .filter(each -> each.getValue().equals(response))
                .findFirst()
                .orElseThrow(() -> new Violation(
                        "real time: " + operation + " misses some of the " + operation.floor + " commands before it"))
                .getKey();
        if (operation.accepted == null) {
            operation.accepted = response;
            operation.answeredAt = ++clock;
        }
        if (operation.kind != Operation.Kind.STALE_QUERY) {
            known = Math.max(known, after(operation));
            knownTo.merge(process, after(operation), Math::max);
        }
    }

    void onNotApplied(Operation operation) {
        operation.isReportedNotApplied = true;
        Violation.unless(
                operation.isQuery() || operation.responses.isEmpty(),
                "exactly once: %s was applied, and is reported not to be",
                operation);
    }

    /** The requests that a process has had answered took effect in the order of its calls. */
    void checkOrderOfCalls() {
        Map<Integer, Operation> latest = new HashMap<>();
        for (Operation each : operations) {
            if (each.accepted != null && (each.kind == Operation.Kind.COMMAND || each.kind == Operation.Kind.QUERY)) {
                Operation before = latest.put(each.process, each);
                if (before != null && after(before) > each.place) {
                    throw new Violation("order of calls: " + each + " has overtaken " + before);
                }
            }
        }
    }

    private static int after(Operation answered) {
        return answered.place + (answered.isQuery() ? 0 : 1);
    }
}
