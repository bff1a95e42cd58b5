package org.sintra.testkit.internal.service;

import java.util.function.Consumer;
import org.sintra.service.internal.site.Atlas;
import org.sintra.service.internal.site.SiteEvent;
import org.sintra.service.internal.site.SiteLimits;

/** Makes a simulated group one of several sites. */
public interface Frontier {
    Atlas atlas();

    SiteLimits limits();

    /** Whether local connections are quick and never break, and timers are exact. */
    boolean isCalm();

    /** Has something arrive at another site, unless the way is cut. */
    void carry(int site, int bytes, Consumer<ServiceScenario> arrival);

    void note(SiteEvent event);
}
