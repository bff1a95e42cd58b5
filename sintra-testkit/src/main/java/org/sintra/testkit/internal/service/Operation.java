package org.sintra.testkit.internal.service;

import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.StateMachine;
import org.sintra.service.internal.protocol.Request;

/** One request of a simulated client, however often it is sent, and what has become of it. */
public final class Operation {
    public enum Kind {
        COMMAND,
        /** A command with a ticket, which has no place in the order of its client's calls. */
        TICKETED,
        QUERY,
        STALE_QUERY
    }

    final int id;
    final String client;
    final int process;
    final Kind kind;
    final Bytes payload;
    final long calledAt;
    /** It must see at least so many commands. */
    final int floor;
    /** What honest replicas have made of it, by the number of commands that they had applied before. */
    final NavigableMap<Integer, Response> responses = new TreeMap<>();

    @Nullable
    Response accepted;

    long answeredAt;
    /** The number of commands before it, once it is answered. */
    int place;

    boolean isReportedNotApplied;

    Operation(int id, String client, int process, Kind kind, Bytes payload, long calledAt, int floor) {
        this.id = id;
        this.client = client;
        this.process = process;
        this.kind = kind;
        this.payload = payload;
        this.calledAt = calledAt;
        this.floor = floor;
    }

    boolean isQuery() {
        return kind == Kind.QUERY || kind == Kind.STALE_QUERY;
    }

    /** Its id comes first, so that it can be told from its like. {@link WatchedMachine} takes that off. */
    Request request() {
        return new Request(
                isQuery(),
                Bytes.wrap(ByteBuffer.allocate(Integer.BYTES + payload.size())
                        .putInt(id)
                        .put(payload.unwrap())
                        .array()));
    }

    Response runOn(StateMachine machine) {
        return Response.of(
                () -> isQuery() ? machine.query(client, payload.toArray()) : machine.apply(client, payload.toArray()));
    }

    @Override
    public String toString() {
        return (isQuery() ? "query " : "command ") + id + " " + Response.excerpt(payload) + " of " + client;
    }
}
