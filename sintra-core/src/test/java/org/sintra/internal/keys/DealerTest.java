package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import javax.crypto.SecretKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.wire.Bytes;

class DealerTest {
    @Test
    void allRandomnessComesFromTheArgument() {
        assertThat(allSecrets(Groups.deal(4, 1)))
                .isEqualTo(allSecrets(Groups.deal(4, 1)))
                .doesNotContainAnyElementsOf(allSecrets(Groups.deal(4, 2)));
    }

    @Test
    void eachPairHasALinkKeyOfItsOwn() {
        List<Membership> members = Groups.deal(7, 1);
        List<SecretKey> keys = new ArrayList<>();
        for (int low = 0; low < 7; low++) {
            for (int high = low + 1; high < 7; high++) {
                assertThat(members.get(low).linkKey(high))
                        .isEqualTo(members.get(high).linkKey(low));
                keys.add(members.get(low).linkKey(high));
            }
        }

        assertThat(keys)
                .doesNotHaveDuplicates()
                .allMatch(key -> key.getAlgorithm().equals("HmacSHA256") && key.getEncoded().length == 32);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 2, 4})
    void onlyPeersHaveLinkKeys(int peer) {
        Membership member = Groups.deal(4, 1).get(2);

        assertThatThrownBy(() -> member.linkKey(peer)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aMembershipShowsNoSecret() {
        Membership member = Groups.deal(4, 1).get(2);

        assertThat(member).hasToString("party-2 of demo (" + member.group().id() + ")");
        assertThat(member.secrets()).hasToString("SecretKeys[of \"party-2\"]");
        assertThat(member.secrets().stake().orElseThrow().holdings()).hasToString("{COIN=Holding, CIPHER=Holding}");
    }

    private static List<Bytes> allSecrets(List<Membership> members) {
        return members.stream()
                .flatMap(member -> Groups.secretsOf(member).stream())
                .toList();
    }
}
