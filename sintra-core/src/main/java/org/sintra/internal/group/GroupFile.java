package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sintra.crypto.RSAThresholdSignature;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Limits;
import org.tomlj.Toml;

/** Reads and writes the TOML file that describes a group. */
public final class GroupFile {
    private static final String NAME = "name";
    private static final String FAULTS = "faults";
    private static final String FAST_PATH = "fast-path";
    private static final String DURABILITY = "durability";
    private static final String RETENTION = "retention";
    private static final String CERTIFICATES = "certificates";
    private static final String RSA_BITS = "rsa-bits";
    private static final String SIGNING = "signing";
    private static final String SITE = "site";
    private static final String TLS = "tls";
    private static final String REFRESH_EVERY = "refresh-every";
    private static final String TERM = "term";
    private static final String KEY = "key";
    private static final String PARTY = "party";
    private static final String CLIENT = "client";
    private static final String ADDRESS = "address";
    private static final String LISTEN = "listen";

    private static final List<String> GROUP_KEYS = List.of(
            FAULTS, FAST_PATH, DURABILITY, RETENTION, CERTIFICATES, RSA_BITS, SIGNING, SITE, TLS, REFRESH_EVERY, TERM);
    private static final String MULTI = "multi";
    private static final String RSA = "rsa";

    /** With the most parties, the file that the dealer writes still has no more than {@link TomlFile#MAX_LINES}. */
    static final int MAX_LISTED_CLIENTS = 512;

    private GroupFile() {}

    /**
     * Reads a group file, and brings its names and addresses into normal form.
     *
     * @throws IOException with one printable line that names the file, the line and what is wrong there
     */
    public static GroupSpec read(Path file) throws IOException {
        Section group = Section.read(file);
        GroupSpec spec = read(group);
        for (Section party : group.sections(PARTY)) {
            if (party.has(KEY)) {
                throw party.error(
                        KEY,
                        "a key belongs only in a file for 'sintra approve', which lets a newcomer into a running group");
            }
        }
        return spec;
    }

    /** Like {@link #read(Path)}, for a file in which parties may have keys. It gives each of those, with its party's name, to the taker. */
    public static <K> GroupSpec readProposed(Path file, Function<String, K> parser, BiConsumer<String, K> taker)
            throws IOException {
        Section group = Section.read(file);
        GroupSpec spec = read(group);
        for (Section party : group.sections(PARTY)) {
            if (party.has(KEY)) {
                taker.accept(party.text(NAME, Names::party), party.text(KEY, parser));
            }
        }
        return spec;
    }

    /** Reads what {@link #formatNewcomer} wrote. */
    public static PartySpec readNewcomer(Path file) throws IOException {
        Section entry = Section.read(file);
        entry.allowOnly(List.of(PARTY));
        return party(entry.sections(PARTY).get(0));
    }

    /** A newcomer's entry in a new group file. */
    public static String formatNewcomer(PartySpec party, String key) {
        return String.join("\n", linesOf(party)) + "\n" + quoted(KEY, key) + "\n";
    }

    private static GroupSpec read(Section group) throws IOException {
        group.allowOnly(Stream.concat(Stream.of(NAME), Stream.concat(GROUP_KEYS.stream(), Stream.of(PARTY, CLIENT)))
                .toList());
        Map<Object, Section> names = new HashMap<>();
        ImmutableList<PartySpec> parties = parties(group.sections(PARTY), names);
        Durability durability = group.has(DURABILITY) ? group.text(DURABILITY, Durability::of) : Durability.SYNC;
        return new GroupSpec(
                group.text(NAME, Names::group),
                faults(group, parties.size()),
                !group.has(FAST_PATH) || group.flag(FAST_PATH),
                durability,
                group.has(RETENTION) ? retentionBytes(group) : durability.defaultRetentionBytes(),
                certificates(group),
                parties,
                group.has(CLIENT) ? clients(group.sections(CLIENT), names) : ImmutableList.of(),
                group.has(SIGNING) && group.flag(SIGNING),
                group.has(SITE) && group.flag(SITE),
                group.has(TLS) && group.flag(TLS),
                group.has(REFRESH_EVERY) ? Optional.of(group.text(REFRESH_EVERY, Intervals::parse)) : Optional.empty(),
                term(group));
    }

    /** The text of a file that {@link #read(Path)} turns into an equal group. */
    public static String format(GroupSpec group) {
        List<String> lines = new ArrayList<>();
        lines.add(quoted(NAME, group.name()));
        lines.add(FAULTS + " = " + group.faults());
        lines.add(FAST_PATH + " = " + group.fastPath());
        lines.add(quoted(DURABILITY, group.durability().word()));
        lines.add(quoted(RETENTION, Sizes.format(group.retentionBytes())));
        if (group.certificates() instanceof Certificates.Rsa rsa) {
            lines.add(quoted(CERTIFICATES, RSA));
            lines.add(RSA_BITS + " = " + rsa.bits());
        } else {
            lines.add(quoted(CERTIFICATES, MULTI));
        }
        if (group.signing()) {
            lines.add(SIGNING + " = true");
        }
        if (group.site()) {
            lines.add(SITE + " = true");
        }
        if (group.tls()) {
            lines.add(TLS + " = true");
        }
        group.refreshEvery().ifPresent(interval -> lines.add(quoted(REFRESH_EVERY, Intervals.format(interval))));
        if (group.term() != 0) {
            lines.add(TERM + " = " + group.term());
        }
        for (PartySpec party : group.parties()) {
            lines.add("");
            lines.addAll(linesOf(party));
        }
        group.clients().forEach(client -> lines.addAll(List.of("", "[[" + CLIENT + "]]", quoted(NAME, client))));
        return String.join("\n", lines) + "\n";
    }

    private static List<String> linesOf(PartySpec party) {
        List<String> lines = new ArrayList<>(List.of(
                "[[" + PARTY + "]]",
                quoted(NAME, party.name()),
                quoted(ADDRESS, party.address().toString())));
        if (!party.listen().equals(party.address())) {
            lines.add(quoted(LISTEN, party.listen().toString()));
        }
        return lines;
    }

    private static String quoted(String key, String value) {
        return key + " = \"" + Toml.tomlEscape(value) + "\"";
    }

    private static int faults(Section group, int parties) throws IOException {
        int most = Quorums.mostFaults(parties);
        long faults = group.has(FAULTS) ? group.number(FAULTS) : most;
        if (faults < 0) {
            throw group.error(FAULTS, "faults = " + faults + " is negative");
        }
        if (faults > most) {
            long needed = Quorums.fewestParties(Ints.saturatedCast(faults));
            throw group.error(
                    FAULTS,
                    "faults = %s needs at least %s parties (n > 3t), but the file has %s; add parties or set faults = %s"
                            .formatted(faults, needed, parties, most));
        }
        return (int) faults;
    }

    private static long term(Section group) throws IOException {
        long term = group.has(TERM) ? group.number(TERM) : 0;
        if (term < 0) {
            throw group.error(TERM, "term = " + term + " is negative");
        }
        return term;
    }

    private static long retentionBytes(Section group) throws IOException {
        long bytes = group.size(RETENTION);
        if (!GroupSpec.isRetention(bytes)) {
            throw group.error(
                    RETENTION,
                    "retention must be from %s to %s"
                            .formatted(
                                    Sizes.format(GroupSpec.MIN_RETENTION_BYTES),
                                    Sizes.format(GroupSpec.MAX_RETENTION_BYTES)));
        }
        return bytes;
    }

    private static Certificates certificates(Section group) throws IOException {
        if (!group.has(CERTIFICATES) || !group.text(CERTIFICATES, GroupFile::isRsa)) {
            if (group.has(RSA_BITS)) {
                throw group.error(
                        RSA_BITS, "rsa-bits has no effect without certificates = \"rsa\"; set that, or remove it");
            }
            return Certificates.MULTI;
        }
        long bits = group.has(RSA_BITS) ? group.number(RSA_BITS) : Certificates.Rsa.DEFAULT_BITS;
        if (!Certificates.Rsa.isSize(bits)) {
            throw group.error(
                    RSA_BITS,
                    "rsa-bits = %s is not a multiple of 8 from %s to %s"
                            .formatted(bits, RSAThresholdSignature.MIN_BITS, RSAThresholdSignature.MAX_BITS));
        }
        return new Certificates.Rsa((int) bits);
    }

    private static boolean isRsa(String word) {
        boolean isRsa = word.strip().equalsIgnoreCase(RSA);
        checkArgument(isRsa || word.strip().equalsIgnoreCase(MULTI), "is neither \"multi\" nor \"rsa\"");
        return isRsa;
    }

    private static ImmutableList<PartySpec> parties(List<Section> sections, Map<Object, Section> names)
            throws IOException {
        if (sections.size() > Limits.MAX_PARTIES) {
            throw sections.get(Limits.MAX_PARTIES)
                    .error("a group has at most " + Limits.MAX_PARTIES + " parties, not " + sections.size());
        }
        Map<Object, Section> addresses = new HashMap<>();
        ImmutableList.Builder<PartySpec> parties = ImmutableList.builder();
        for (Section section : sections) {
            PartySpec party = party(section);
            claim(names, Names.folded(party.name()), section, NAME);
            claim(addresses, Addresses.folded(party.address()), section, ADDRESS);
            parties.add(party);
        }
        return parties.build();
    }

    /** Their folders lie beside the parties', so they share the names. */
    private static ImmutableList<String> clients(List<Section> sections, Map<Object, Section> names)
            throws IOException {
        if (sections.size() > MAX_LISTED_CLIENTS) {
            throw sections.get(MAX_LISTED_CLIENTS)
                    .error("a group file lists at most %s clients, not %s; admit the rest with 'sintra client'"
                            .formatted(MAX_LISTED_CLIENTS, sections.size()));
        }
        ImmutableList.Builder<String> clients = ImmutableList.builder();
        for (Section section : sections) {
            refuseGroupsKeys(section);
            section.allowOnly(List.of(NAME));
            String name = section.text(NAME, Names::party);
            claim(names, Names.folded(name), section, NAME);
            clients.add(name);
        }
        return clients.build();
    }

    private static void refuseGroupsKeys(Section section) throws IOException {
        for (String key : GROUP_KEYS) {
            if (section.has(key)) {
                throw section.error(key, "\"" + key + "\" is the whole group's; move it above the first [[party]]");
            }
        }
    }

    private static PartySpec party(Section party) throws IOException {
        refuseGroupsKeys(party);
        party.allowOnly(List.of(NAME, ADDRESS, LISTEN, KEY));
        String name = party.text(NAME, Names::party);
        HostAndPort address = party.text(ADDRESS, Addresses::reachable);
        return new PartySpec(name, address, party.has(LISTEN) ? party.text(LISTEN, Addresses::bindable) : address);
    }

    /** Refuses a value that an earlier party has, and shows both as they were written. */
    private static void claim(Map<Object, Section> owners, Object value, Section party, String key) throws IOException {
        Section owner = owners.putIfAbsent(value, party);
        if (owner != null) {
            throw party.error(
                    key,
                    "%s %s repeats %s of line %s"
                            .formatted(
                                    key,
                                    party.text(key, Printable::quoted),
                                    owner.text(key, Printable::quoted),
                                    owner.line(key)));
        }
    }
}
