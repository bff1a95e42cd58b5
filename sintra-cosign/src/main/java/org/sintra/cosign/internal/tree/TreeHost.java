package org.sintra.cosign.internal.tree;

import java.time.Duration;
import java.util.function.Consumer;
import org.sintra.internal.wire.Bytes;

/** All that a witness's machine can do. No method calls the machine back before it returns. */
public interface TreeHost {
    Line dial(int witness, Line.Listener listener);

    void after(Duration delay, Runnable action);

    /** Has the application check a statement. The machine asks for one check at a time. */
    void check(int root, Bytes statement, Consumer<Vote> then);

    /** Something is wrong with what came from that witness's address. */
    void fault(int witness, String what);

    /** A caller has been turned away, for a reason that the operator may want to know. */
    void turnedAway(String why);
}
