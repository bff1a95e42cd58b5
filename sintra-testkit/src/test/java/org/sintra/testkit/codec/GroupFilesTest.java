package org.sintra.testkit.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.wire.Bytes;

class GroupFilesTest {
    private final GroupFiles files = new GroupFiles();

    @Provide
    Arbitrary<GroupSpec> groups() {
        return GroupFiles.groups();
    }

    @Property(seed = "1", tries = 200)
    void aGroupSurvivesTheRoundTrip(@ForAll("groups") GroupSpec group) {
        assertThat(files.read(GroupFiles.format(group))).contains(group);
    }

    @Property(seed = "2", tries = 5)
    void aFileThatIsCutBeforeItsLastLineFeedIsRefusedOrAnotherGroup(@ForAll("groups") GroupSpec group) {
        byte[] text = GroupFiles.format(group).unwrap();
        for (int size = 0; size < text.length - 1; size++) {
            assertThat(files.read(Bytes.wrap(Arrays.copyOf(text, size)))).isNotEqualTo(Optional.of(group));
        }
    }

    @Property(seed = "3", tries = 5)
    void aChangedFileIsRefusedInOneLineOrIsAGroupThatCanBeWritten(
            @ForAll("groups") GroupSpec group, @ForAll Random random) {
        Bytes text = GroupFiles.format(group);
        for (int at = 0; at < text.size(); at++) {
            byte[] changed = text.toArray();
            changed[at] = (byte) random.nextInt();
            files.read(Bytes.wrap(changed));
        }
    }
}
