package org.sintra.service.internal.driver;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedMap;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sintra.internal.group.Addresses;
import org.sintra.internal.group.Names;
import org.sintra.internal.group.Owners;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.group.Section;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.text.Printable;
import org.sintra.service.internal.site.Atlas;

/** Reads the TOML file that names the sites of a service. The message of every {@link IOException} is one line that names the file and the line. */
public final class SitesFile {
    private static final String SITE = "site";
    private static final String NAME = "name";
    private static final String PUBLIC = "public";

    private SitesFile() {}

    public static ImmutableSortedMap<String, PublicGroup> read(Path path) throws IOException {
        Section file = Section.read(path);
        file.allowOnly(List.of(SITE));
        List<Section> sections = file.sections(SITE);
        if (sections.size() < 2 || sections.size() > Atlas.MAX_SITES) {
            throw sections.get(Math.min(sections.size() - 1, Atlas.MAX_SITES))
                    .error("a service has 2 to " + Atlas.MAX_SITES + " sites, not " + sections.size());
        }
        Map<String, PublicGroup> sites = new HashMap<>();
        Owners owners = new Owners(SITE);
        for (Section section : sections) {
            section.allowOnly(List.of(NAME, PUBLIC));
            String name = section.text(NAME, Names::party);
            owners.claim(Names.folded(name), name, section, NAME, "the name");
            PublicGroup group = groupOf(section, path);
            owners.claim(group.id(), name, section, PUBLIC, "the group");
            for (PartySpec party : group.spec().parties()) {
                owners.claim(
                        Addresses.folded(party.address()),
                        name,
                        section,
                        PUBLIC,
                        "the address " + Printable.of(party.address().toString()));
            }
            sites.put(name, group);
        }
        return ImmutableSortedMap.copyOf(sites);
    }

    private static PublicGroup groupOf(Section section, Path file) throws IOException {
        Path folder = section.text(PUBLIC, text -> {
            checkArgument(!text.isBlank(), "names no folder");
            try {
                return file.resolveSibling(text.strip());
            } catch (InvalidPathException e) {
                throw new IllegalArgumentException("is no path here", e);
            }
        });
        PublicGroup group;
        try {
            group = KeyFolders.readPublic(folder);
        } catch (IOException e) {
            throw section.error(PUBLIC, String.valueOf(e.getMessage()));
        }
        if (!group.spec().site()) {
            throw section.error(
                    PUBLIC,
                    "the group " + Printable.quoted(group.spec().name())
                            + " has no site key; it takes site = true in its group file when the keys are dealt");
        }
        return group;
    }
}
