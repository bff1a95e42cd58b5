package org.sintra.agreement;

/**
 * Tells whether a value may be decided. It must be pure: the same answer at every party, at any time, on any thread.
 * It sees what faulty peers send, and to throw at that is to say no. What it throws at this party's own proposal
 * reaches the caller of {@code propose}.
 */
@FunctionalInterface
public interface ArrayValidator {
    /** Whether the value may be decided. The array is a copy. */
    boolean isValid(byte[] value);
}
