package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.ThresholdCipher;
import org.sintra.crypto.ThresholdCoin;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.machine.Statement;

/** The trusted dealer, who makes all of a group's keys once and is not needed again. */
public final class Dealer {
    /** Hears of the search for the primes of RSA keys, several times a second. It is not called for other groups. */
    @FunctionalInterface
    public interface Progress {
        void update(int primesFound, int primesNeeded);
    }

    /** The i-th membership is for party i alone, and each client's keys are for that client. */
    public record Dealing(ImmutableList<Membership> members, ImmutableList<ClientKeys> clients) {}

    private Dealer() {}

    /** For a group without clients. */
    public static ImmutableList<Membership> deal(GroupSpec spec, SecureRandom random) {
        checkArgument(spec.clients().isEmpty(), "the clients' keys would be lost");
        return deal(spec, random, (found, needed) -> {}).members();
    }

    /** Draws new keys from the given source and no other. */
    public static Dealing deal(GroupSpec spec, SecureRandom random, Progress progress) {
        int parties = spec.parties().size();
        ImmutableList<SigningKey> signingKeys = IntStream.range(0, parties)
                .mapToObj(party -> SigningKey.generate(random))
                .collect(toImmutableList());
        ThresholdCoin.Dealing coin = ThresholdCoin.deal(parties, Statement.Kind.COIN.threshold(spec.quorums()), random);
        ThresholdCipher.Dealing cipher =
                ThresholdCipher.deal(parties, spec.quorums().oneHonest(), random);
        List<ImmutableList<SecretKey>> linkKeys = linkKeys(parties, random);

        RsaKeys.Dealing rsa = RsaKeys.deal(spec, random, progress);
        ImmutableMap<String, SigningKey> clients = Maps.toMap(spec.clients(), name -> SigningKey.generate(random));
        PublicGroup group = new PublicGroup(
                spec,
                new PublicKeys(
                        spec.name(),
                        spec.faults(),
                        PublicKeys.partyNames(spec),
                        signingKeys.stream().map(SigningKey::verifyingKey).collect(toImmutableList()),
                        coin.coin(),
                        cipher.cipher(),
                        rsa.publicKeys(),
                        ImmutableMap.copyOf(Maps.transformValues(
                                clients, key -> requireNonNull(key).verifyingKey()))));
        ImmutableList<Membership> members = IntStream.range(0, parties)
                .mapToObj(i -> new SecretKeys(
                        group.id(),
                        signingKeys.get(i),
                        coin.keys().get(i),
                        cipher.keys().get(i),
                        rsa.sharesOf(i),
                        linkKeys.get(i)))
                .map(secrets -> new Membership(group, secrets))
                .collect(toImmutableList());
        return new Dealing(
                members,
                clients.entrySet().stream()
                        .map(client -> new ClientKeys(group, client.getKey(), client.getValue()))
                        .collect(toImmutableList()));
    }

    /** One key for each pair. Each party's list comes out in the order of its peers. */
    private static List<ImmutableList<SecretKey>> linkKeys(int parties, SecureRandom random) {
        List<ImmutableList.Builder<SecretKey>> keys = Stream.generate(ImmutableList::<SecretKey>builder)
                .limit(parties)
                .toList();
        for (int low = 0; low < parties; low++) {
            for (int high = low + 1; high < parties; high++) {
                byte[] secret = new byte[SecretKeys.LINK_KEY_BYTES];
                random.nextBytes(secret);
                keys.get(low).add(SecretKeys.linkKey(secret));
                keys.get(high).add(SecretKeys.linkKey(secret));
            }
        }
        return keys.stream().map(ImmutableList.Builder::build).toList();
    }
}
