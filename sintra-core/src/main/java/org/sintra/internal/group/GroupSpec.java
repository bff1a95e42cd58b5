package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Limits;

/**
 * What a group file says.
 *
 * @param faults t, the number of parties that may be Byzantine
 * @param fastPath whether each slot of an atomic channel gives one party a head start
 * @param retentionBytes how much of its history each channel keeps
 * @param signing whether the group has the signing service's key
 * @param site whether it has the key with which it speaks to other sites
 * @param tls whether the parties' links are encrypted
 * @param refreshEvery how old an epoch may get before this party asks for a refresh
 * @param term the term whose parties it lists
 * @param parties in the order of their indices
 * @param clients the names of those that every service admits from its start
 */
public record GroupSpec(
        String name,
        int faults,
        boolean fastPath,
        Durability durability,
        long retentionBytes,
        Certificates certificates,
        ImmutableList<PartySpec> parties,
        ImmutableList<String> clients,
        boolean signing,
        boolean site,
        boolean tls,
        Optional<Duration> refreshEvery,
        long term) {
    /** With less, a party that is a moment late would find a gap. */
    static final long MIN_RETENTION_BYTES = 1L << 20;

    /** More than any disk holds, and so far from the largest long that sums cannot overflow. */
    static final long MAX_RETENTION_BYTES = 1L << 50;

    public GroupSpec {
        checkArgument(isRetention(retentionBytes), "a retention of %s bytes is out of range", retentionBytes);
        checkArgument(Names.group(name).equals(name), "the name %s is not in normal form", Printable.quoted(name));
        Quorums quorums = new Quorums(parties.size(), faults);
        long folders = parties.stream()
                .map(party -> Names.folded(party.name()))
                .distinct()
                .count();
        checkArgument(folders == quorums.parties(), "two parties of %s share a name", name);
        checkArgument(clients.size() <= Limits.MAX_CLIENTS
                && clients.stream().allMatch(client -> Names.party(client).equals(client)));
        checkArgument(
                Stream.concat(parties.stream().map(PartySpec::name), clients.stream())
                                .map(Names::folded)
                                .distinct()
                                .count()
                        == parties.size() + clients.size(),
                "a client of %s has another's name",
                name);
    }

    /** With the default durability, retention and certificates. */
    public GroupSpec(String name, int faults, boolean fastPath, ImmutableList<PartySpec> parties) {
        this(
                name,
                faults,
                fastPath,
                Durability.SYNC,
                Durability.SYNC.defaultRetentionBytes(),
                Certificates.MULTI,
                parties,
                ImmutableList.of(),
                false,
                false,
                false,
                Optional.empty(),
                0);
    }

    /** Parties {@code party-0}, {@code party-1}, ... on 127.0.0.1, with the defaults of a group file. */
    public static GroupSpec loopback(String name, List<Integer> ports) {
        ImmutableList.Builder<PartySpec> parties = ImmutableList.builder();
        for (int i = 0; i < ports.size(); i++) {
            HostAndPort address = HostAndPort.fromParts("127.0.0.1", ports.get(i));
            parties.add(new PartySpec("party-" + i, address, address));
        }
        return new GroupSpec(name, Quorums.mostFaults(ports.size()), true, parties.build());
    }

    /** The same group with another durability, and with the default retention for it. */
    public GroupSpec withDurability(Durability other) {
        return edited(draft -> draft.durability = other).withRetentionBytes(other.defaultRetentionBytes());
    }

    public GroupSpec withRetentionBytes(long bytes) {
        return edited(draft -> draft.retentionBytes = bytes);
    }

    public GroupSpec withCertificates(Certificates other) {
        return edited(draft -> draft.certificates = other);
    }

    public GroupSpec withClients(List<String> names) {
        return edited(draft -> draft.clients = ImmutableList.copyOf(names));
    }

    public GroupSpec withSigning(boolean hasKey) {
        return edited(draft -> draft.signing = hasKey);
    }

    public GroupSpec withSite(boolean hasKey) {
        return edited(draft -> draft.site = hasKey);
    }

    public GroupSpec withTls(boolean encrypts) {
        return edited(draft -> draft.tls = encrypts);
    }

    public GroupSpec withRefreshEvery(Duration interval) {
        return edited(draft -> draft.refreshEvery = Optional.of(interval));
    }

    /** The same settings, for the parties of another term. Those that stay go on listening where they do. */
    public GroupSpec inTerm(long other, Lineup lineup) {
        return edited(draft -> {
            draft.faults = lineup.faults();
            draft.parties = lineup.parties(parties);
            draft.term = other;
        });
    }

    /** The same group, in which the party of this name and address, if there is one, listens as given. */
    public GroupSpec knowing(PartySpec own) {
        List<PartySpec> known = Stream.concat(Stream.of(own), parties.stream()).toList();
        return edited(draft -> draft.parties = Lineup.of(this).parties(known));
    }

    /** The size of every RSA key that it has. */
    public int rsaBits() {
        return certificates instanceof Certificates.Rsa rsa ? rsa.bits() : Certificates.Rsa.DEFAULT_BITS;
    }

    public Quorums quorums() {
        return new Quorums(parties.size(), faults);
    }

    static boolean isRetention(long bytes) {
        return bytes >= MIN_RETENTION_BYTES && bytes <= MAX_RETENTION_BYTES;
    }

    private GroupSpec edited(Consumer<Draft> edit) {
        Draft draft = new Draft();
        edit.accept(draft);
        return new GroupSpec(
                name,
                draft.faults,
                fastPath,
                draft.durability,
                draft.retentionBytes,
                draft.certificates,
                draft.parties,
                draft.clients,
                draft.signing,
                draft.site,
                draft.tls,
                draft.refreshEvery,
                draft.term);
    }

    private final class Draft {
        int faults = faults();
        Durability durability = durability();
        long retentionBytes = retentionBytes();
        Certificates certificates = certificates();
        ImmutableList<PartySpec> parties = parties();
        ImmutableList<String> clients = clients();
        boolean signing = signing();
        boolean site = site();
        boolean tls = tls();
        Optional<Duration> refreshEvery = refreshEvery();
        long term = term();
    }
}
