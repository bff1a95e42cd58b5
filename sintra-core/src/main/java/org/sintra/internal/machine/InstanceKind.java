package org.sintra.internal.machine;

import java.util.Locale;

/**
 * Which protocol an instance runs, with every parameter that the parties must share. It is part of all that they send
 * and sign, so parties that open one id in different ways cannot mislead each other. The order is part of the format.
 */
public enum InstanceKind {
    RELIABLE_BROADCAST,
    CONSISTENT_BROADCAST,
    BINARY_AGREEMENT,
    VALIDATED_AGREEMENT,
    AGREEMENT_BIASED_TO_FALSE,
    AGREEMENT_BIASED_TO_TRUE,
    ARRAY_AGREEMENT_IN_FIXED_ORDER,
    ARRAY_AGREEMENT_IN_HASHED_ORDER,
    ARRAY_AGREEMENT_IN_COIN_ORDER,
    ATOMIC_CHANNEL,
    SECURE_CHANNEL,
    RELIABLE_CHANNEL,
    CONSISTENT_CHANNEL;

    public boolean isChannel() {
        return compareTo(ATOMIC_CHANNEL) >= 0;
    }

    public String inWords() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
