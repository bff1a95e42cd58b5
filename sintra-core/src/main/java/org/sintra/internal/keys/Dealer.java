package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.internal.P256;
import org.sintra.crypto.internal.Threshold;
import org.sintra.crypto.internal.proactive.CurveDomain;
import org.sintra.crypto.internal.proactive.Domain;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.crypto.internal.proactive.RsaDomain;
import org.sintra.crypto.internal.rsa.SafePrimes;
import org.sintra.crypto.internal.rsa.Sharing;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.wire.Bytes;

/** The trusted dealer, who makes a group's first keys and is not needed again. */
public final class Dealer {
    /** Hears of the search for the primes of RSA keys, several times a second. It is not called for groups without any. */
    @FunctionalInterface
    public interface Progress {
        void update(int primesFound, int primesNeeded);
    }

    /** The i-th membership is for party i alone, and each client's keys are for that client. */
    public record Deal(ImmutableList<Membership> members, ImmutableList<ClientKeys> clients) {}

    private Dealer() {}

    /** For a group without clients. */
    public static ImmutableList<Membership> deal(GroupSpec spec, SecureRandom random) {
        checkArgument(spec.clients().isEmpty(), "the clients' keys would be lost");
        return deal(spec, random, (found, needed) -> {}).members();
    }

    /** Draws new keys from the given source and no other. */
    public static Deal deal(GroupSpec spec, SecureRandom random, Progress progress) {
        int needed = 2 * (int) Role.of(spec).stream().filter(Role::isRsa).count();
        List<BigInteger> primes = new ArrayList<>();
        for (Role role : Role.of(spec)) {
            for (int i = 0; i < 2 && role.isRsa(); i++) {
                progress.update(primes.size(), needed);
                primes.add(SafePrimes.find(spec.rsaBits() / 2, random, () -> progress.update(primes.size(), needed)));
            }
        }
        if (needed > 0) {
            progress.update(needed, needed);
        }
        return deal(spec, random, primes.iterator());
    }

    /** Takes two safe primes for each RSA key. */
    public static Deal deal(GroupSpec spec, SecureRandom random, Iterator<BigInteger> primes) {
        checkArgument(spec.term() == 0, "a new group begins in term 0");
        List<Identity> identities = spec.parties().stream()
                .map(party -> new Identity(Seed.draw(random)))
                .toList();
        Dealing dealing = share(spec, random, primes);
        ImmutableMap<String, SigningKey> clients = Maps.toMap(spec.clients(), name -> SigningKey.generate(random));
        Charter charter = new Charter(
                spec.name(),
                Maps.toMap(
                        spec.clients(),
                        name -> requireNonNull(clients.get(name)).verifyingKey()));
        List<Epoch.Member> members = Streams.zip(
                        spec.parties().stream(),
                        identities.stream(),
                        (party, identity) -> new Epoch.Member(party.name(), identity.key()))
                .toList();
        Epoch first = new Epoch(
                0,
                charter.hash(),
                0,
                spec.faults(),
                members,
                Epoch.Sharing.of(dealing.commitments()),
                Optional.empty());
        PublicGroup group = new PublicGroup(
                spec,
                new PublicKeys(
                        new Lineage(charter, ImmutableList.of(new SealedEpoch(first, ImmutableSortedMap.of()))),
                        dealing.commitments()));
        return new Deal(
                IntStream.range(0, members.size())
                        .mapToObj(i -> new SecretKeys(
                                group.id(),
                                members.get(i).name(),
                                i,
                                0,
                                identities.get(i),
                                Optional.of(dealing.stakeOf(i)),
                                Doubt.NONE,
                                Bytes.EMPTY))
                        .map(secrets -> new Membership(group, secrets))
                        .collect(toImmutableList()),
                clients.entrySet().stream()
                        .map(client -> new ClientKeys(group, client.getKey(), client.getValue()))
                        .collect(toImmutableList()));
    }

    private static Dealing share(GroupSpec spec, SecureRandom random, Iterator<BigInteger> primes) {
        Map<Role, Layout> layouts = new EnumMap<>(Role.class);
        Map<Role, BigInteger> secrets = new EnumMap<>(Role.class);
        for (Role role : Role.of(spec)) {
            Domain domain = CurveDomain.INSTANCE;
            if (role.isRsa()) {
                Sharing whole = Sharing.of(new Threshold(1, 1), primes.next(), primes.next(), random);
                domain = new RsaDomain(
                        whole.publicValues().modulus(),
                        whole.publicValues().u(),
                        whole.publicValues().v());
                secrets.put(role, whole.secret(0).exponent());
            } else {
                secrets.put(role, P256.randomScalar(random));
            }
            layouts.put(role, Layout.first(domain, role.threshold(spec.quorums()), spec.faults()));
        }
        return new Dealing(spec.quorums(), layouts, role -> requireNonNull(secrets.get(role)), Seed.draw(random));
    }
}
