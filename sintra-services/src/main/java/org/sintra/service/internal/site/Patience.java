package org.sintra.service.internal.site;

import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** A time-out in ticks. It doubles when it has proved too short, and halves when it has proved ample. */
final class Patience {
    private final int least;
    private final int most;
    private int allowed;
    private int waited;

    Patience(int least, int most) {
        this.least = least;
        this.most = most;
        this.allowed = least;
    }

    void tick() {
        waited = Math.min(waited + 1, 2 * most);
    }

    boolean hasRunOut(int extraTicks) {
        return waited >= allowed + extraTicks;
    }

    void restart() {
        waited = 0;
    }

    /** Starts again, with as much time as the other has. */
    void follow(Patience other) {
        allowed = other.allowed;
        waited = 0;
    }

    void onFailure() {
        allowed = Math.min(2 * allowed, most);
        waited = 0;
    }

    void onSuccess() {
        allowed = 4 * waited < allowed ? Math.max(least, allowed / 2) : allowed;
        waited = 0;
    }

    Encoder write(Encoder out) {
        return out.number(allowed).number(waited);
    }

    void read(Decoder in) throws MalformedException {
        allowed = in.number(most);
        waited = in.number(2 * most);
    }
}
