package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.sintra.internal.group.Durability;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;

class PublicGroupTest {
    private static final HostAndPort ELSEWHERE = HostAndPort.fromParts("127.0.0.1", 9000);

    private final GroupSpec spec = Groups.spec(4);
    private final PartySpec first = spec.parties().get(0);
    private final PublicGroup group = dealt(spec);

    @Test
    void theIdCoversTheNamesTheirOrderFaultsAndKeys() {

        Epoch own = group.epoch();
        Epoch other = Groups.deal(spec, 2).get(0).group().epoch();

        assertThat(List.of(
                        group.id(),
                        dealt(new GroupSpec("other", 1, true, spec.parties())).id(),
                        dealt(new GroupSpec("demo", 0, true, spec.parties())).id(),
                        dealt(new GroupSpec("demo", 1, true, spec.parties().reverse()))
                                .id(),
                        dealt(withFirst(new PartySpec("zurich", first.address(), first.listen())))
                                .id(),
                        new Epoch(0, own.previous(), 0, 1, other.members(), own.sharing(), Optional.empty()).hash(),
                        new Epoch(0, own.previous(), 0, 1, own.members(), other.sharing(), Optional.empty()).hash()))
                .doesNotHaveDuplicates();
    }

    @Test
    void addressesAndSettingsChangeTheFingerprintButNotTheId() {
        List<PublicGroup> variants = List.of(
                group,
                dealt(withFirst(new PartySpec(first.name(), ELSEWHERE, first.listen()))),
                dealt(spec.withDurability(Durability.MEMORY).withRetentionBytes(spec.retentionBytes())),
                dealt(spec.withRetentionBytes(spec.retentionBytes() + 1)),
                dealt(new GroupSpec("demo", 1, false, spec.parties())));

        assertThat(variants).extracting(PublicGroup::id).containsOnly(group.id());
        assertThat(variants).extracting(PublicGroup::fingerprint).doesNotHaveDuplicates();
    }

    @Test
    void theFingerprintCoversTheKeysButNotWhereAPartyListens() {
        assertThat(group.fingerprint())
                .isEqualTo(dealt(withFirst(new PartySpec(first.name(), first.address(), ELSEWHERE)))
                        .fingerprint())
                .isNotEqualTo(Groups.deal(spec, 2).get(0).group().fingerprint());
    }

    private GroupSpec withFirst(PartySpec party) {
        return new GroupSpec(
                "demo",
                1,
                true,
                ImmutableList.<PartySpec>builder()
                        .add(party)
                        .addAll(spec.parties().subList(1, 4))
                        .build());
    }

    /** Always from one seed, so that only the spec differs. */
    private static PublicGroup dealt(GroupSpec spec) {
        return Groups.deal(spec, 1).get(0).group();
    }
}
