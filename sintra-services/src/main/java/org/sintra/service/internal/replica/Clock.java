package org.sintra.service.internal.replica;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.site.SiteLimits;
import org.sintra.service.internal.snapshot.Records;

/** A site's time. It moves on by a tick when t+1 servers have said, through the channel, that they have waited for one. */
final class Clock {
    private long now;
    private long term;
    private final SortedSet<Integer> impatient = new TreeSet<>();

    /** The time for which this server has a timer running, or has spoken. This is its own, and in no snapshot. */
    private long armedAt = -1;

    /** Returns whether it has ticked. */
    boolean count(Entry.Tick tick, int party, State.Home home) {
        if (term != home.term()) {
            term = home.term();
            impatient.clear();
        }
        if (tick.time() != now
                || !impatient.add(party)
                || impatient.size() < home.realm().quorums().oneHonest()) {
            return false;
        }
        impatient.clear();
        now++;
        return true;
    }

    void wind(State.Home home, BooleanSupplier isNeeded) {
        if (armedAt == now || !isNeeded.getAsBoolean()) {
            return;
        }
        long time = now;
        armedAt = time;
        home.host().after(SiteLimits.TICK, () -> {
            if (now == time && isNeeded.getAsBoolean()) {
                home.audience().say(new Entry.Tick(time));
            } else if (now == time) {
                disarm();
            }
        });
    }

    /** Its timer is gone, or what it has said may be. */
    void disarm() {
        armedAt = -1;
    }

    void write(OutputStream out) throws IOException {
        Records.write(
                out,
                new Encoder()
                        .number(now)
                        .number(term)
                        .list(List.copyOf(impatient), (party, each) -> each.number(party)));
    }

    void read(InputStream in) throws IOException {
        disarm();
        impatient.clear();
        impatient.addAll(Records.read(in, each -> {
            now = each.number();
            term = each.number();
            return each.list(0, Limits.MAX_PARTIES, party -> party.number(Limits.MAX_PARTIES - 1));
        }));
    }
}
