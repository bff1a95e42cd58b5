package org.sintra.service;

/**
 * One party's own rule for what it signs. A signature takes t+1 parties, so one honest party's yes may be enough: all should have the
 * same rule. It need not be deterministic. It is called on one thread, and one that throws has refused.
 */
@FunctionalInterface
public interface SigningPolicy {
    /** Signs whatever an admitted client asks for. */
    static SigningPolicy anything() {
        return request -> true;
    }

    /** Signs only what the party's application has {@linkplain SigningService#register registered}. */
    static SigningPolicy registeredOnly() {
        return request -> false;
    }

    /** Whether to register a message that a client asks to have signed, for this one request. */
    boolean allows(SigningRequest request) throws Exception;
}
