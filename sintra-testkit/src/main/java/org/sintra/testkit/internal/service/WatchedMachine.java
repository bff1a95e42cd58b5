package org.sintra.testkit.internal.service;

import com.google.common.primitives.Ints;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.StateMachine;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.replica.Logic;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;

/** A replica's state machine. It counts its commands, and at an honest node reports all that it does to the {@link Execution}. */
final class WatchedMachine {
    private final Stage stage;
    private final SimulatedNode node;
    private final StateMachine machine;
    /** The replica takes an exception from its machine for the request's outcome, so this is thrown afterwards. */
    private @Nullable RuntimeException pending;

    private int applied;

    WatchedMachine(Stage stage, SimulatedNode node) {
        this.stage = stage;
        this.node = node;
        this.machine = stage.subject().machines().get();
    }

    Logic logic() {
        return new Logic(
                (client, payload) -> handle(client, payload, false),
                (client, payload) -> handle(client, payload, true),
                this::write,
                this::read);
    }

    void throwIfBroken() {
        if (pending != null) {
            throw pending;
        }
    }

    boolean isComplete() {
        return applied == stage.execution().size();
    }

    void checkComplete() {
        Violation.unless(
                isComplete(),
                "progress: %s has applied %s of %s commands",
                node,
                applied,
                stage.execution().size());
        stage.execution().checkState(node, applied, machine);
    }

    private byte @Nullable [] handle(String client, byte[] request, boolean isQuery) {
        Response response;
        try {
            response = run(client, new Request(isQuery, Bytes.wrap(request)));
        } catch (Violation | UncheckedIOException e) {
            pending = pending == null ? e : pending;
            return null;
        }
        return response.hasFailed() ? null : response.bytes().unwrap();
    }

    private Response run(String client, Request request) {
        Operation operation = stage.history()
                .operations()
                .get(Ints.fromByteArray(request.payload().unwrap()));
        Violation.unless(
                operation.client.equals(client) && operation.request().equals(request),
                "integrity: %s runs an altered %s",
                node,
                operation);
        Bytes before = operation.isQuery() ? Execution.snapshotOf(machine) : Bytes.EMPTY;
        Response response = operation.runOn(machine);
        Violation.unless(
                !operation.isQuery() || before.equals(Execution.snapshotOf(machine)),
                "queries: %s changes the state",
                operation);
        if (node.isHonest()) {
            stage.world().trace(() -> node + " runs " + operation);
            stage.execution().onRun(operation, applied, response);
        }
        applied += operation.isQuery() ? 0 : 1;
        return response;
    }

    private void write(OutputStream out) throws IOException {
        out.write(Ints.toByteArray(applied));
        machine.writeSnapshot(out);
    }

    private void read(InputStream in) throws IOException {
        applied = new DataInputStream(in).readInt();
        machine.readSnapshot(in);
        if (node.isHonest()) {
            stage.execution().checkState(node, applied, machine);
        }
    }
}
