package org.sintra.service.internal.client;

import java.time.Duration;
import java.util.OptionalLong;

/** Runs an action no later than each of the times that it is given, with few timers. */
final class Alarm {
    private final ClientHost host;
    private final Runnable action;
    private OptionalLong due = OptionalLong.empty();

    Alarm(ClientHost host, Runnable action) {
        this.host = host;
        this.action = action;
    }

    /** Later times are forgotten when it rings, so the action must give it the next. */
    void ringBy(long nanos) {
        if (due.isEmpty() || nanos - due.getAsLong() < 0) {
            OptionalLong set = OptionalLong.of(nanos);
            due = set;
            host.after(Duration.ofNanos(Math.max(0, nanos - host.nanoTime())), () -> {
                if (due.equals(set)) {
                    due = OptionalLong.empty();
                    action.run();
                }
            });
        }
    }
}
