package org.sintra.service.internal.site;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** The updates of one slot, or of one forwarding. It equals itself alone, which is quick to tell. */
final class Batch {
    final List<Update> updates;
    final int weight;

    Batch(List<Update> updates) {
        this.updates = List.copyOf(updates);
        this.weight = updates.stream().mapToInt(Update::weight).sum();
    }

    /** As many as fit, and at least one, if there are any. */
    static Optional<Batch> fill(Iterator<Update> supply, int maxBytes) {
        List<Update> taken = new ArrayList<>();
        for (int room = maxBytes; supply.hasNext(); ) {
            Update next = supply.next();
            room -= next.weight();
            if (room < 0 && !taken.isEmpty()) {
                break;
            }
            taken.add(next);
        }
        return taken.isEmpty() ? Optional.empty() : Optional.of(new Batch(taken));
    }

    static Batch read(Decoder in, int sites) throws MalformedException {
        return new Batch(in.list(
                1, SiteLimits.USUAL.batchBytes() / SiteLimits.UPDATE_OVERHEAD_BYTES, each -> Update.read(each, sites)));
    }

    Encoder write(Encoder out) {
        return out.list(updates, Update::write);
    }

    @Override
    public String toString() {
        return updates.size() + " updates";
    }
}
