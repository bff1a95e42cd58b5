package org.sintra.internal.runtime;

import org.sintra.internal.machine.Event;

/** Hears what happens in an {@link Engine}, on the protocol thread. */
public interface Observer {
    /** A peer did what no honest party would. The text is printable. */
    void fault(int party, String what);

    void event(Event event);

    /** A machine or the runtime threw. The engine does nothing more. */
    void crashed(Throwable cause);
}
