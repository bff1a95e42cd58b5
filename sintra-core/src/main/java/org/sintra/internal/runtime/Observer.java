package org.sintra.internal.runtime;

import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.InstanceId;

/** Hears what happens in an {@link Engine}, on the protocol thread. */
public interface Observer {
    /** A peer did what no honest party would. The text is printable. */
    void fault(int party, String what);

    void event(Event event);

    /** An instance has ended, and that is on disk. Its id may be opened again. */
    default void ended(InstanceId id) {}

    /** An instance has come to rest. Its id may be opened again, and its history can still be read. */
    default void rested(InstanceId id) {}

    /** A machine or the runtime threw. The engine does nothing more. */
    void crashed(Throwable cause);
}
