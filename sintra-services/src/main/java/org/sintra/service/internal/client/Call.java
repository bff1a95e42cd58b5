package org.sintra.service.internal.client;

import java.util.function.Consumer;
import org.sintra.service.internal.protocol.Request;

/** A request from the application, until it has its verdict. */
public final class Call {
    final Request request;
    final long deadlineNanos;
    private final Consumer<Verdict> then;
    private boolean isOver;

    /** {@code then} is called once. The deadline is by {@link ClientHost#nanoTime}. */
    public Call(Request request, long deadlineNanos, Consumer<Verdict> then) {
        this.request = request;
        this.deadlineNanos = deadlineNanos;
        this.then = then;
    }

    boolean isOver() {
        return isOver;
    }

    public void end(Verdict verdict) {
        if (!isOver) {
            isOver = true;
            then.accept(verdict);
        }
    }
}
