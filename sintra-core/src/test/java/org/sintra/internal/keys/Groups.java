package org.sintra.internal.keys;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.IntStream;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/** Seeded dealings for the tests. */
final class Groups {
    private Groups() {}

    static GroupSpec spec(int parties) {
        return GroupSpec.loopback(
                "demo", IntStream.range(7101, 7101 + parties).boxed().toList());
    }

    static ImmutableList<Membership> deal(int parties, long seed) {
        return deal(spec(parties), seed);
    }

    static ImmutableList<Membership> deal(GroupSpec spec, long seed) {
        try {
            SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
            random.setSeed(Longs.toByteArray(seed));
            return Dealer.deal(spec, random);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    static Statement statement(Statement.Kind kind) {
        return new Statement(new Scope(Bytes.utf8("orders")), kind, 1, Bytes.utf8("buy 10"));
    }

    /** Each of the party's secrets, as the bytes that a file would hold. */
    static List<Bytes> secretsOf(Membership member) {
        SecretKeys secrets = member.secrets();
        Stake stake = secrets.stake().orElseThrow();
        return List.of(
                secrets.identity().write(new Encoder()).toBytes(),
                Bytes.wrap(stake.of(Role.COIN).share().toByteArray()),
                Bytes.wrap(stake.of(Role.CIPHER).share().toByteArray()));
    }
}
