package org.sintra.internal.node;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.crypto.SecretKey;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.link.LinkConfig;
import org.sintra.internal.link.LinkTls;

/** Takes from a party's keys what its links need. */
final class LinkConfigs {
    private LinkConfigs() {}

    static LinkConfig of(Membership member) {
        PublicGroup group = member.group();
        ImmutableList<LinkConfig.Endpoint> endpoints = group.spec().parties().stream()
                .map(party -> new LinkConfig.Endpoint(party.name(), party.address()))
                .collect(toImmutableList());
        Map<Integer, SecretKey> pairKeys = new HashMap<>();
        return new LinkConfig(
                member.self(),
                group.id(),
                group.epoch().number(),
                group.fingerprint(),
                endpoints,
                peer -> pairKeys.computeIfAbsent(peer, member::linkKey),
                group.spec().tls()
                        ? Optional.of(new LinkTls(member.signingKey(), group.partyKeys()))
                        : Optional.empty());
    }
}
