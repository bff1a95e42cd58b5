package org.sintra.internal.group;

import java.util.Arrays;
import java.util.Locale;

/** Where the parties of a group keep what they have said and delivered. */
public enum Durability {
    /** On disk, before anyone learns of it. A restart is not a fault. */
    SYNC(1L << 30),

    /** On the heap, for tests and benchmarks. A party that restarts counts as one of the t faults. */
    MEMORY(16L << 20);

    private final long defaultRetentionBytes;

    Durability(long defaultRetentionBytes) {
        this.defaultRetentionBytes = defaultRetentionBytes;
    }

    /** Small enough for a modest disk, or a modest heap, to hold several channels. */
    public long defaultRetentionBytes() {
        return defaultRetentionBytes;
    }

    /** As a group file spells it. */
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Refuses other words with a message that completes a sentence about them. */
    public static Durability of(String word) {
        return Arrays.stream(values())
                .filter(durability -> durability.word().equalsIgnoreCase(word.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("is neither \"sync\" nor \"memory\""));
    }
}
