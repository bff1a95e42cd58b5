package org.sintra.cosign;

/**
 * One witness's own rule for what it signs. It is called on one thread, and may be called more than once for a statement. One that
 * throws has refused. If it must never accept two rival statements, it stores its answer before it returns.
 */
@FunctionalInterface
public interface StatementCheck {
    /** Whether to sign the statement, for which the witness named {@code collector} asks. */
    boolean accepts(String collector, byte[] statement) throws Exception;
}
