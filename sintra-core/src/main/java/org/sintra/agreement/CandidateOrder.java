package org.sintra.agreement;

/**
 * The order in which an {@link ArrayAgreement} tries the parties' proposals. All parties must choose the same. It bears
 * on speed and fairness, never on safety. A later release may add orders.
 */
public enum CandidateOrder {
    /** By index, which favours party 0. An adversary can make O(t) candidates fail. */
    FIXED,
    /** Shuffled by the protocol id, which spreads the wins. It is known beforehand, and so no safer than fixed. */
    HASHED,
    /** Shuffled by a threshold coin: four more message delays, and an expected constant number of candidates. */
    COIN
}
