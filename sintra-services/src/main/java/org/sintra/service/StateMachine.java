package org.sintra.service;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * What a service does. Every party runs its own copy, and gives it the same commands in the same order, one call at a time.
 *
 * <p><b>It must be deterministic:</b> results, exceptions and snapshots may depend only on the commands so far. So it reads
 * no clock, draws no random number, and writes no snapshot in the order of a {@code HashMap}. It starts out empty, and what
 * it keeps in files of its own counts for nothing: the replica restores it from a snapshot and the commands since.
 *
 * <p><b>If a command or a query throws</b> an exception, or returns null or too much, the request has failed
 * at every replica alike. The client gets a {@link RequestFailedException}, any changes before the throw stay, and the service
 * goes on. An {@link Error} is taken for this party's own trouble, and stops its replica: throw an {@link java.io.IOError} when
 * a file of the machine's fails, and bound any recursion on a client's bytes.
 */
public interface StateMachine {
    /** Carries out a command, and returns its result. */
    byte[] apply(byte[] command);

    /** Answers from the state, and must not change it. */
    byte[] query(byte[] query);

    /** Writes the whole state. Equal states must give equal bytes. No command is applied meanwhile. */
    void writeSnapshot(OutputStream out) throws IOException;

    /** Replaces the whole state with what {@link #writeSnapshot} wrote, here or at another party. */
    void readSnapshot(InputStream in) throws IOException;

    /** Override this to know which admitted client has signed the command. */
    default byte[] apply(String client, byte[] command) {
        return apply(command);
    }

    /** Override this to know which admitted client asks. */
    default byte[] query(String client, byte[] query) {
        return query(query);
    }
}
