package org.sintra.cli.pipe;

import java.time.Duration;
import java.util.function.Consumer;

/** Tells the operator when a party's lines wait although it has a quorum, since nothing else would show why. */
final class StallWatch {
    /** Far longer than a slot takes, even with a dead leader. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Consumer<String> operator;
    private Duration lastProgress = Duration.ZERO;
    private long lastPrinted;
    private boolean hasSaid;

    StallWatch(Consumer<String> operator) {
        this.operator = operator;
    }

    /**
     * Takes the state at a time since the start.
     *
     * @param printed how many deliveries have been printed
     * @param isWaiting whether there is a quorum, and a delivery is unread or an own line undelivered
     * @param hasUnread whether a delivery is waiting to be printed
     */
    void update(Duration now, long printed, boolean isWaiting, boolean hasUnread) {
        if (printed != lastPrinted || !isWaiting) {
            lastPrinted = printed;
            lastProgress = now;
            hasSaid = false;
        } else if (!hasSaid && now.minus(lastProgress).compareTo(PATIENCE) >= 0) {
            hasSaid = true;
            operator.accept(
                    hasUnread
                            ? "standard output is not being read; this party stops voting once it is a whole retention behind"
                            : "a quorum is linked, but nothing is ordered; check that the others run with this --id and --channel, and that their output is read");
        }
    }
}
