package org.sintra.channel.internal.fifo;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.sintra.channel.internal.fifo.Chronicle.Page;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Event;

/**
 * Finds the first page of the history that a peer lacks. Every page says how far all lanes had come, so one read tells
 * on which side that lies, and the number of reads grows with the logarithm of the distance from the end.
 */
final class Search {
    private static final int FIRST_STRIDE = 16;

    private final Context<?> context;
    private final Chronicle chronicle;
    private final List<Long> had;
    private final Consumer<List<Page>> then;
    private long low;
    private long high;
    private long stride = FIRST_STRIDE;

    /**
     * Prepares a search for what lies beyond the batch that the peer has {@code had} of each lane.
     *
     * @param then takes some pages that include the one sought, or none if there is none
     */
    Search(Context<?> context, Chronicle chronicle, List<Long> had, Consumer<List<Page>> then) {
        this.context = context;
        this.chronicle = chronicle;
        this.had = had;
        this.then = then;
        this.low = chronicle.oldestSlot();
        this.high = chronicle.nextSlot() - 1;
    }

    /** One read is enough if the guess is right. */
    void startAt(long guess) {
        if (low <= guess && guess <= high) {
            probe(guess);
        } else {
            narrow();
        }
    }

    /** Most peers are just behind, and reads near the end are short, so it works back from there before it halves. */
    private void narrow() {
        if (low > high) {
            then.accept(List.of());
            return;
        }
        context.note(Event.SEARCH);
        long slot = Math.max(low + (high - low) / 2, high - stride);
        stride = Math.min(4 * stride, high - low + 1);
        probe(slot);
    }

    private void probe(long slot) {
        chronicle.readFromSlot(slot, pages -> onRead(slot, pages));
    }

    private void onRead(long slot, List<Page> pages) {
        if (pages.isEmpty()) {
            then.accept(pages);
        } else if (slot > low && pages.get(0).slot() == slot && isPastIt(pages.get(0))) {
            high = slot - 1;
            narrow();
        } else if (pages.stream().anyMatch(this::isLacked)) {
            then.accept(pages);
        } else {
            low = pages.get(pages.size() - 1).slot() + 1;
            narrow();
        }
    }

    private boolean isPastIt(Page page) {
        return IntStream.range(0, had.size())
                .anyMatch(lane -> page.deliveredBefore().get(lane) > had.get(lane));
    }

    private boolean isLacked(Page page) {
        return page.run().attestation().number() > had.get(page.run().lane());
    }
}
