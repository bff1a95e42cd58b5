package org.sintra.service.internal.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.HashCode;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.client.Gathering;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.testkit.internal.world.DealtKeys;

class PassesTest {
    private static final Membership LIMA = serverOf("lima");
    private static final Membership OSLO = serverOf("oslo");
    private static final Membership PARIS = serverOf("paris");
    private static final Key HOLDER = Key.of(LIMA.signingKey().verifyingKey());

    private final Passes passes = new Passes(atlasOf(OSLO, "service"));

    @Test
    void aPassHoldsForOneKeyServiceAndEpoch() {
        Atlas atlas = atlasOf(LIMA, "service");
        Bytes signature = sign(LIMA, Passes.digest(atlas, 0, HOLDER));
        Bytes pass = Passes.encode(atlas, 0, signature);

        assertThat(passes.honours(Key.of(PARIS.signingKey().verifyingKey()), pass))
                .isFalse();
        assertThat(new Passes(atlasOf(OSLO, "another")).honours(HOLDER, pass)).isFalse();
        assertThat(passes.honours(HOLDER, Passes.encode(atlas, 9, signature))).isFalse();
        assertThat(passes.honours(HOLDER, Bytes.utf8("junk"))).isFalse();
        assertThat(passes.honours(HOLDER, pass))
                .as("after a forgery from a later epoch")
                .isTrue();
    }

    @Test
    void aPassLapsesWhenItsOwnSiteShowsOneThatIsTwoEpochsLater() {
        assertThat(honours(PARIS, 7)).isTrue();
        assertThat(honours(LIMA, 1)).isTrue();
        assertThat(honours(LIMA, 0)).isTrue();

        assertThat(honours(LIMA, 2)).isTrue();
        assertThat(honours(LIMA, 0)).isFalse();
        assertThat(honours(LIMA, 1)).isTrue();
    }

    private boolean honours(Membership issuer, long epoch) {
        Atlas atlas = atlasOf(issuer, "service");
        return passes.honours(HOLDER, Passes.encode(atlas, epoch, sign(issuer, Passes.digest(atlas, epoch, HOLDER))));
    }

    private static Bytes sign(Membership server, Hash digest) {
        Bytes share = server.signForSite(HashCode.fromBytes(digest.bytes().unwrap()));
        return new Gathering(server.group(), PublicGroup::siteShares, digest, Assertions::fail)
                .take(0, new Answer.Signed(0, 0, Optional.of(share)))
                .orElseThrow()
                .bytes();
    }

    private static Atlas atlasOf(Membership server, String service) {
        return new Atlas(
                Map.of("lima", LIMA.group(), "oslo", OSLO.group(), "paris", PARIS.group()),
                new Realm(server.group(), service));
    }

    private static Membership serverOf(String site) {
        return DealtKeys.of(DealtKeys.SITE_PREFIX + site, new Quorums(1, 0)).get(0);
    }
}
