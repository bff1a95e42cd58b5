package org.sintra.cli.load;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The first line that a worker is given.
 *
 * @param index its party, or the number of parties for the process that holds all the clients
 * @param folder where the run keeps its files
 * @param ports where the parties listen, on 127.0.0.1
 */
public record Assignment(Setup setup, int index, String folder, List<Integer> ports) {
    public boolean isParty() {
        return index < setup.parties();
    }

    /** The senders that live in this process. */
    IntStream senders() {
        return IntStream.range(0, setup.senders()).filter(sender -> setup.clients() > 0 ? !isParty() : sender == index);
    }
}
