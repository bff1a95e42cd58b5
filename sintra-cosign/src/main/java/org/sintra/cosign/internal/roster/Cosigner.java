package org.sintra.cosign.internal.roster;

import com.google.common.net.HostAndPort;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.internal.wire.Bytes;

/** One witness of a roster, with its secret. */
public record Cosigner(Members roster, int index, BlsSecret secret) {
    /** Fresh witnesses at these addresses, which are named after their indices. */
    public static List<Cosigner> draw(Bls bls, List<HostAndPort> addresses, Supplier<byte[]> seeds) {
        List<BlsSecret> secrets =
                addresses.stream().map(address -> BlsSecret.derive(seeds.get())).toList();
        try {
            Members roster = Members.check(
                    bls,
                    IntStream.range(0, secrets.size())
                            .mapToObj(index ->
                                    Member.of(bls, "witness-" + index, addresses.get(index), secrets.get(index)))
                            .toList());
            return IntStream.range(0, secrets.size())
                    .mapToObj(index -> new Cosigner(roster, index, secrets.get(index)))
                    .toList();
        } catch (Members.BadMemberException e) {
            throw new IllegalStateException("fresh keys have failed their check", e);
        }
    }

    public Member member() {
        return roster.list().get(index);
    }

    public Bytes sign(Bytes message) {
        return roster.bls().sign(secret, message).encode();
    }
}
