package org.sintra.testkit.internal.world;

import com.google.common.primitives.Ints;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.crypto.internal.rsa.SafePrimes;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Quorums;

/** Real keys for simulated groups. They come from a fixed seed, so that runs repeat, and protect nothing. */
public final class DealtKeys {
    /** The name of the group that runs. */
    public static final String GROUP_NAME = "simulation";

    /** The name of the group that runs a service. It alone has clients, since a group's id and so its coins cover those. */
    public static final String SERVICE_GROUP_NAME = "simulated service";

    /** A group whose name begins so has clients too, and a short site key. */
    public static final String SITE_PREFIX = "site ";

    private record Deal(String groupName, Quorums quorums) {}

    private static final Map<Deal, Dealer.Deal> DEALS = new ConcurrentHashMap<>();

    private DealtKeys() {}

    public static List<Membership> of(String groupName, Quorums quorums) {
        return DEALS.computeIfAbsent(new Deal(groupName, quorums), DealtKeys::deal)
                .members();
    }

    public static List<ClientKeys> clients(String groupName, Quorums quorums) {
        return DEALS.computeIfAbsent(new Deal(groupName, quorums), DealtKeys::deal)
                .clients();
    }

    /** But for sites, groups of one size get the same keys whatever their names, so only the name keeps their signatures apart. */
    private static Dealer.Deal deal(Deal deal) {
        List<Integer> ports =
                IntStream.rangeClosed(1, deal.quorums().parties()).boxed().toList();
        GroupSpec loopback = GroupSpec.loopback(deal.groupName(), ports);
        boolean isSite = deal.groupName().startsWith(SITE_PREFIX);
        SecureRandom ofItsOwn = seeded(deal.groupName().hashCode());
        return Dealer.deal(
                new GroupSpec(deal.groupName(), deal.quorums().faults(), true, loopback.parties())
                        .withSite(isSite)
                        .withClients(
                                isSite || deal.groupName().equals(SERVICE_GROUP_NAME)
                                        ? List.of("alice", "bob")
                                        : List.of()),
                isSite ? ofItsOwn : seeded(ports.size()),
                Stream.generate(() -> SafePrimes.find(Modulus.FEWEST_BITS / 2, ofItsOwn, () -> {}))
                        .iterator());
    }

    /** A source that gives the same bytes in every run. */
    public static SecureRandom seeded(int seed) {
        try {
            SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
            random.setSeed(Ints.toByteArray(seed));
            return random;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this JDK has no random generator that can be seeded", e);
        }
    }
}
