package org.sintra.service.internal.site;

import java.util.Comparator;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * How far a site has come. Every message tells it, and but for a snapshot that is given up it only grows, so old and repeated messages do no harm.
 *
 * @param leads whether it leads this view, and has collected the constraints
 * @param executed the first slot that it has not executed
 * @param accepted the first slot that it has neither executed nor accepted in this view
 * @param importSlot that of the snapshot of which it has so many bytes
 */
record Progress(long view, boolean leads, long executed, long accepted, long importSlot, long importedBytes) {
    private static final Comparator<Progress> ORDER = Comparator.comparingLong(Progress::view)
            .thenComparing(Progress::leads)
            .thenComparingLong(Progress::executed)
            .thenComparingLong(Progress::accepted)
            .thenComparingLong(Progress::importSlot)
            .thenComparingLong(Progress::importedBytes);

    static Progress first(int site) {
        return new Progress(0, site == 0, 0, 0, 0, 0);
    }

    static Progress read(Decoder in) throws MalformedException {
        return new Progress(in.number(), in.flag(), in.number(), in.number(), in.number(), in.number());
    }

    Encoder write(Encoder out) {
        return out.number(view)
                .flag(leads)
                .number(executed)
                .number(accepted)
                .number(importSlot)
                .number(importedBytes);
    }

    /** Of two that one site has had. */
    Progress later(Progress other) {
        return ORDER.compare(this, other) >= 0 ? this : other;
    }

    /** Whether another site must hear of the difference at once. It can work out for itself what is executed. */
    boolean isNewsAfter(Progress told) {
        return !equals(
                new Progress(told.view, told.leads, executed, told.accepted, told.importSlot, told.importedBytes));
    }
}
