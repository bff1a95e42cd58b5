package org.sintra.service.internal.site;

import java.util.List;
import org.sintra.internal.wire.Bytes;

/** An encoded {@link Dispatch}, and where it goes. */
public record Outgoing(Bytes content, List<Leg> legs) {
    /**
     * The way to one site.
     *
     * @param number as in its stamp
     * @param attempt picks the server that sends and the one that receives
     */
    record Leg(int site, long number, long attempt) {}
}
