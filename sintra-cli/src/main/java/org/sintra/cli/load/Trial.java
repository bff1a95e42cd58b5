package org.sintra.cli.load;

import java.util.stream.IntStream;

/** One load on a group. */
public record Trial(Setup setup, Load load) {
    /** The fault, if there is one, befalls the last party that runs. */
    public boolean isVictim(int party) {
        return load.fault() != Mishap.NONE && party == setup.running() - 1;
    }

    /** Whether all that this sender sends must arrive. */
    boolean isHealthy(int sender) {
        return setup.clients() > 0 || !isVictim(sender);
    }

    int healthySenders() {
        return (int) IntStream.range(0, load.senders()).filter(this::isHealthy).count();
    }
}
