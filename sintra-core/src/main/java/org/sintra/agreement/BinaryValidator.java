package org.sintra.agreement;

/**
 * Tells whether a proof makes a bit valid. It must be pure: the same answer at every party, at any time, on any thread.
 * It sees what faulty peers send, and to throw at that is to say no. What it throws at this party's own proposal
 * reaches the caller of {@code propose}.
 */
@FunctionalInterface
public interface BinaryValidator {
    /** Whether the proof makes the bit valid. The array is a copy. */
    boolean isValid(boolean value, byte[] proof);
}
