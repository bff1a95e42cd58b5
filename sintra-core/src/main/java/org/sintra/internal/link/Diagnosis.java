package org.sintra.internal.link;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What is known of why one peer is not linked, from our calls to it and from calls in its name. */
final class Diagnosis {
    private record Refusal(Mismatch mismatch, long nanos) {}

    private final LinkConfig config;
    private final int peer;
    private final LongSupplier nowNanos;
    private final Warnings warnings;
    private @Nullable String ownCall;
    private @Nullable Refusal itsCall;

    /** When our calls to it began to fail, until that has been warned of or one succeeds. */
    private OptionalLong absentSince = OptionalLong.empty();

    Diagnosis(LinkConfig config, int peer, LongSupplier nowNanos) {
        this.config = config;
        this.peer = peer;
        this.nowNanos = nowNanos;
        this.warnings = new Warnings(nowNanos);
    }

    /** A claim is only ever added to what our own call found, and is marked as a claim. */
    Optional<String> problem() {
        Mismatch refused = recentRefusal();
        if (refused == null || refused.phrase().equals(ownCall)) {
            return Optional.ofNullable(ownCall);
        }
        if (refused.isProven()) {
            return Optional.of(refused.phrase());
        }
        String claim = "a caller in its name was refused: " + refused.phrase();
        return Optional.of(ownCall == null ? claim : ownCall + "; " + claim);
    }

    /** Either link is up, which says nothing about the other but disproves all that callers have claimed. */
    void onLinked() {
        itsCall = null;
    }

    void onOwnCallLinked() {
        ownCall = null;
    }

    void onOwnCallFailed(String why) {
        long now = nowNanos.getAsLong();
        if (ownCall == null) {
            absentSince = OptionalLong.of(now);
        } else if (now - absentSince.orElse(now) >= LinkLimits.LONG_ABSENCE.toNanos()) {
            absentSince = OptionalLong.empty();
            warnings.warn(
                    "absence",
                    "No link with %s for %d minutes: %s. Until it is back, it counts as one of the failures that the group can take. Start it, check the network, or replace it."
                            .formatted(who(), LinkLimits.LONG_ABSENCE.toMinutes(), why));
        }
        ownCall = why;
    }

    void onItsCallRefused(Mismatch mismatch) {
        Mismatch earlier = recentRefusal();
        if (mismatch.isProven() || earlier == null || !earlier.isProven()) {
            itsCall = new Refusal(mismatch, nowNanos.getAsLong());
        }
    }

    /** Parties never move to the next epoch at the same instant. */
    void warnOf(Mismatch mismatch) {
        if (mismatch == Mismatch.EPOCH) {
            return;
        }
        warnings.warn(
                mismatch.name(), "Cannot link with " + who() + ": " + mismatch.phrase() + ". " + mismatch.advice());
    }

    void warnOfBadFrame(String what) {
        warnings.warn(
                "frame",
                "Closed a link with " + who() + ": " + what
                        + ". That party is faulty, or something on the way changes the traffic.");
    }

    private @Nullable Mismatch recentRefusal() {
        return itsCall != null && nowNanos.getAsLong() - itsCall.nanos() < LinkLimits.REFUSAL_MEMORY.toNanos()
                ? itsCall.mismatch()
                : null;
    }

    private String who() {
        return config.name(peer) + " at " + config.address(peer);
    }
}
