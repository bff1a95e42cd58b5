package org.sintra.internal.link;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** Configurations for tests, and ways in which they can differ. */
final class Configs {
    private Configs() {}

    static Hash hash(String text) {
        return Hash.of(Bytes.utf8(text));
    }

    static SecretKey key(String name) {
        return new SecretKeySpec(hash(name).bytes().toArray(), Hmac.ALGORITHM);
    }

    /** For tests that open no socket. */
    static LinkConfig of(int self) {
        return of(self, Collections.nCopies(4, HostAndPort.fromParts("127.0.0.1", 1)));
    }

    static LinkConfig of(int self, List<HostAndPort> addresses) {
        ImmutableList<LinkConfig.Endpoint> parties = IntStream.range(0, addresses.size())
                .mapToObj(party -> new LinkConfig.Endpoint("p" + party, addresses.get(party)))
                .collect(toImmutableList());
        return new LinkConfig(
                self,
                hash("group"),
                0,
                hash("file"),
                parties,
                peer -> key(Math.min(self, peer) + "-" + Math.max(self, peer)));
    }

    /** The same party with one thing wrong. */
    static LinkConfig with(Mismatch mismatch, LinkConfig config) {
        return new LinkConfig(
                config.self(),
                mismatch == Mismatch.GROUP ? hash("another group") : config.groupId(),
                mismatch == Mismatch.EPOCH ? 1 : config.epoch(),
                mismatch == Mismatch.GROUP_FILE ? hash("another file") : config.fingerprint(),
                config.parties(),
                mismatch == Mismatch.KEY ? peer -> key("another key") : config.pairKeys());
    }

    /** The same party with another address for one peer. */
    static LinkConfig with(int peer, HostAndPort address, LinkConfig config) {
        List<LinkConfig.Endpoint> parties = new ArrayList<>(config.parties());
        parties.set(peer, new LinkConfig.Endpoint(parties.get(peer).name(), address));
        return new LinkConfig(
                config.self(),
                config.groupId(),
                config.epoch(),
                config.fingerprint(),
                ImmutableList.copyOf(parties),
                config.pairKeys());
    }
}
