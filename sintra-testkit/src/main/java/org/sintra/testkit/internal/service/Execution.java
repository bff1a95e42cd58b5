package org.sintra.testkit.internal.service;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.StateMachine;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;

/**
 * The one sequential execution that every honest replica must follow. The first replica to apply a command extends it. Its
 * own machines get no queries, so they tell a fault of the state machine from one of the service.
 */
final class Execution {
    private final Supplier<StateMachine> machines;
    private final StateMachine model;
    private final StateMachine twin;
    private final List<Operation> commands = new ArrayList<>();
    /** The digest of the state after each number of commands. */
    private final List<Hash> states = new ArrayList<>();

    Execution(Supplier<StateMachine> machines) {
        this.machines = machines;
        this.model = machines.get();
        this.twin = machines.get();
        states.add(Hash.of(snapshotOf(model)));
    }

    static Bytes snapshotOf(StateMachine machine) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            machine.writeSnapshot(out);
        } catch (IOException | RuntimeException e) {
            throw new Violation("snapshots: writeSnapshot threw " + Printable.of(e.toString()), e);
        }
        return Bytes.wrap(out.toByteArray());
    }

    int size() {
        return commands.size();
    }

    /** An honest replica has run a command or a query, after so many commands. */
    void onRun(Operation operation, int place, Response response) {
        if (!operation.isQuery()) {
            if (place == commands.size()) {
                append(operation);
            }
            Violation.unless(
                    commands.get(place).equals(operation),
                    "total order: both %s and %s are number %s",
                    commands.get(place),
                    operation,
                    place);
        }
        Response before = operation.responses.putIfAbsent(place, response);
        checkAlike(operation, before == null ? response : before, response);
    }

    void checkState(SimulatedNode node, int place, StateMachine machine) {
        Violation.unless(
                place < states.size() && states.get(place).equals(Hash.of(snapshotOf(machine))),
                "agreement: the state of %s after %s commands is not that of the others; readSnapshot may not replace all of it",
                node,
                place);
    }

    /** Asks each query again, of a machine that has read no snapshot and of one that just has. */
    void checkQueries(List<Operation> operations) {
        StateMachine replayed = machines.get();
        for (int place = 0; place <= commands.size(); place++) {
            for (Operation query : operations) {
                Response given = query.isQuery() ? query.responses.get(place) : null;
                if (given != null) {
                    StateMachine restored = copyOf(replayed);
                    Response expected = query.runOn(replayed);
                    checkAlike(query, expected, query.runOn(replayed));
                    checkRestored(query, expected, restored);
                    checkAlike(query, expected, given);
                }
            }
            if (place < commands.size()) {
                commands.get(place).runOn(replayed);
            }
        }
    }

    private void append(Operation command) {
        Violation.unless(command.responses.isEmpty(), "exactly once: %s is applied twice", command);
        Violation.unless(
                !command.isReportedNotApplied, "exactly once: %s is applied, and was reported not to be", command);
        StateMachine restored = copyOf(model);
        Response response = command.runOn(model);
        Response again = command.runOn(twin);
        Violation.unless(
                response.equals(again),
                "determinism: after the same commands, %s gives both %s and %s",
                command,
                response,
                again);
        Bytes state = snapshotOf(model);
        Violation.unless(
                state.equals(snapshotOf(twin)),
                "determinism: after the same commands up to %s, two machines write different snapshots",
                command);
        checkRestored(command, response, restored);
        Violation.unless(
                state.equals(snapshotOf(restored)),
                "snapshots: one leaves something out, since %s leads to another state in a machine that has read it",
                command);
        command.responses.put(commands.size(), response);
        commands.add(command);
        states.add(Hash.of(state));
    }

    private StateMachine copyOf(StateMachine original) {
        StateMachine copy = machines.get();
        Bytes snapshot = snapshotOf(original);
        try {
            copy.readSnapshot(new ByteArrayInputStream(snapshot.unwrap()));
        } catch (IOException | RuntimeException e) {
            throw new Violation("snapshots: readSnapshot threw " + Printable.of(e.toString()), e);
        }
        return copy;
    }

    private static void checkRestored(Operation operation, Response expected, StateMachine restored) {
        Response response = operation.runOn(restored);
        Violation.unless(
                response.equals(expected),
                "snapshots: one leaves something out, since %s gives %s, and %s in a machine that has read it",
                operation,
                expected,
                response);
    }

    private static void checkAlike(Operation operation, Response one, Response other) {
        Violation.unless(
                one.equals(other),
                "determinism: after the same commands, %s gives both %s and %s; a query may have changed the state, or a snapshot left some out",
                operation,
                one,
                other);
    }
}
