package org.sintra.service;

import com.google.common.collect.ImmutableSortedMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.service.internal.driver.SitesFile;

/** The groups that run one service together across a wide area, as a sites file names them. It is immutable and thread-safe. */
public final class Sites {
    final ImmutableSortedMap<String, PublicGroup> groups;

    private Sites(ImmutableSortedMap<String, PublicGroup> groups) {
        this.groups = groups;
    }

    /**
     * Reads a sites file, and the public folder of each site.
     *
     * @throws IOException with one line that names the file, the line and the cause
     */
    public static Sites read(Path file) throws IOException {
        return new Sites(SitesFile.read(file));
    }

    /** In the order in which they take the lead. */
    public List<String> names() {
        return groups.keySet().asList();
    }

    @Override
    public String toString() {
        return "Sites" + names();
    }
}
