package org.sintra.cli.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sintra.cli.load.Setup;
import org.sintra.cli.load.Testimony;

/** Checks that the healthy parties have delivered just what was sent, and in one order if the channel promises that. */
final class Audit {
    private Audit() {}

    /** Takes the testimonies by the index of the worker. */
    static void check(Setup setup, Map<Integer, Testimony> testimonies) throws IOException {
        Map<Integer, Long> sent = new TreeMap<>();
        testimonies.values().forEach(testimony -> sent.putAll(testimony.sent()));
        List<Long> first = requireNonNull(testimonies.get(0)).delivered();
        for (Map.Entry<Integer, Testimony> party :
                Maps.filterKeys(testimonies, index -> index < setup.parties()).entrySet()) {
            List<Long> delivered = party.getValue().delivered();
            for (Map.Entry<Integer, Long> sender : sent.entrySet()) {
                if (!delivered.get(sender.getKey()).equals(sender.getValue())) {
                    throw new IOException("party %s did not deliver just what sender %s sent"
                            .formatted(party.getKey(), sender.getKey()));
                }
            }
            if (setup.channel().isTotallyOrdered() && !delivered.equals(first)) {
                throw new IOException("parties 0 and %s delivered different sequences".formatted(party.getKey()));
            }
        }
    }
}
