package org.sintra.service.internal.replica;

import java.util.ArrayList;
import java.util.List;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.ServiceLimits;

/** The outcomes of a session's requests that its client may still lack. */
final class Session {
    /** What each is charged on top of its outcomes. */
    private static final int OVERHEAD_BYTES = 256;

    /** Requests that are older than this position may have been applied in a session of this id that was evicted. */
    final long since;

    /** The position of its latest bundle. */
    long lastUsed;

    private final List<Outcome> outcomes = new ArrayList<>();
    private long floor;
    private long bytes = OVERHEAD_BYTES;

    Session(long since) {
        this.since = since;
    }

    static Session read(Decoder in) throws MalformedException {
        Session session = new Session(in.number());
        session.lastUsed = in.number();
        session.floor = in.number();
        in.list(0, ServiceLimits.SESSION_BYTES, Outcome::read).forEach(session::add);
        return session;
    }

    Encoder write(Encoder out) {
        return out.number(since).number(lastUsed).number(floor).list(outcomes, Outcome::write);
    }

    long floor() {
        return floor;
    }

    /** The number of the request that is to be applied next. */
    long next() {
        return floor + outcomes.size();
    }

    long bytes() {
        return bytes;
    }

    boolean isFull() {
        return bytes >= ServiceLimits.SESSION_BYTES;
    }

    /** Forgets the outcomes below a number. Requests below it that have not been applied never will be. */
    void raiseFloor(long newFloor) {
        if (newFloor > floor) {
            List<Outcome> passed = outcomes.subList(0, (int) Math.min(newFloor - floor, outcomes.size()));
            bytes -= passed.stream().mapToLong(Outcome::weight).sum();
            passed.clear();
            floor = newFloor;
        }
    }

    void add(Outcome outcome) {
        outcomes.add(outcome);
        bytes += outcome.weight();
    }

    /** The outcomes from a number that it holds, as many as go into one frame. */
    List<Outcome> from(long number) {
        List<Outcome> run = new ArrayList<>();
        long room = ServiceLimits.FULL_BUNDLE_BYTES;
        for (Outcome outcome : outcomes.subList((int) (number - floor), outcomes.size())) {
            room -= outcome.weight();
            if (!run.isEmpty() && (room < 0 || run.size() == ServiceLimits.BUNDLE_REQUESTS)) {
                break;
            }
            run.add(outcome);
        }
        return run;
    }
}
