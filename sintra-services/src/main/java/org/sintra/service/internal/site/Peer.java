package org.sintra.service.internal.site;

import java.util.Optional;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** What a site knows of another, and how much it has sent there. Nothing is kept for sending again: after a loss, it starts over from the other's progress. */
final class Peer {
    final int site;
    final Link link = new Link();
    Progress known;

    /** These two hold for the present view. */
    boolean suspects;

    boolean hasPromised;

    /** Absent if it must be told again. */
    Optional<Progress> told;

    boolean wasToldOfSuspicion;

    /** Where the slots, own updates and snapshot go on, unless it is known to have more. */
    long nextSlot;

    long nextUpdate;
    long nextByte;

    boolean wasPromised;

    Peer(int site, int self) {
        this.site = site;
        this.known = Progress.first(site);
        this.told = Optional.of(Progress.first(self));
    }

    void startOver() {
        told = Optional.empty();
        nextSlot = 0;
        nextUpdate = 0;
        nextByte = 0;
        wasPromised = false;
    }

    void onNewView() {
        suspects = false;
        hasPromised = false;
        startOver();
    }

    Encoder write(Encoder out) {
        known.write(link.write(out)).flag(suspects).flag(hasPromised).flag(told.isPresent());
        return told.map(progress -> progress.write(out))
                .orElse(out)
                .flag(wasToldOfSuspicion)
                .number(nextSlot)
                .number(nextUpdate)
                .number(nextByte)
                .flag(wasPromised);
    }

    void read(Decoder in) throws MalformedException {
        link.read(in);
        known = Progress.read(in);
        suspects = in.flag();
        hasPromised = in.flag();
        told = in.flag() ? Optional.of(Progress.read(in)) : Optional.empty();
        wasToldOfSuspicion = in.flag();
        nextSlot = in.number();
        nextUpdate = in.number();
        nextByte = in.number();
        wasPromised = in.flag();
    }
}
