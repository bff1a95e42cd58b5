package org.sintra.agreement;

/**
 * Tells whether a proof makes a bit valid. It must be pure: the same answer at every party, at any time, on any thread.
 * It sees what faulty peers send, and to throw is to say no.
 */
@FunctionalInterface
public interface BinaryValidator {
    boolean isValid(boolean value, byte[] proof);
}
