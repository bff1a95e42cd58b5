package org.sintra.testkit.internal.run;

import com.google.common.collect.Multiset;
import java.util.Optional;
import org.sintra.testkit.internal.world.Violation;

/** How one run of a special kind went. */
public interface Tale {
    long seed();

    Optional<Violation> violation();

    /** The rare things that happened in it. */
    Multiset<? extends Enum<?>> feats();
}
