package org.sintra.service.internal.replica;

import java.util.function.Consumer;
import org.sintra.service.internal.site.Atlas;
import org.sintra.service.internal.site.Courier;
import org.sintra.service.internal.site.SiteEvent;
import org.sintra.service.internal.site.SiteFolder;
import org.sintra.service.internal.site.SiteLimits;

/** What a replica needs to be part of a site. */
public record Posting(
        Atlas atlas, SiteLimits limits, SiteFolder folder, Courier.Host courier, Consumer<SiteEvent> notes) {}
