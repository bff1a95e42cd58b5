package org.sintra.internal.node;

import java.time.Duration;
import java.util.Optional;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** What a node knows of one peer at one moment. Its lag is the most on any channel. */
public record PeerReport(
        int index,
        String name,
        boolean isLinked,
        Optional<String> problem,
        Optional<Duration> roundTrip,
        long lag,
        long faults) {
    static PeerReport read(Decoder in) throws MalformedException {
        return new PeerReport(
                in.number(Limits.MAX_PARTIES - 1),
                in.text(Outlook.MAX_TEXT_BYTES),
                in.flag(),
                in.flag() ? Optional.of(in.text(Outlook.MAX_TEXT_BYTES)) : Optional.empty(),
                in.flag() ? Optional.of(Duration.ofNanos(in.number())) : Optional.empty(),
                in.number(),
                in.number());
    }

    Encoder write(Encoder out) {
        out.number(index).text(name).flag(isLinked).flag(problem.isPresent());
        problem.ifPresent(out::text);
        out.flag(roundTrip.isPresent());
        roundTrip.ifPresent(time -> out.number(time.toNanos()));
        return out.number(lag).number(faults);
    }
}
