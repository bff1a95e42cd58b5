package org.sintra.testkit.fuzz;

import java.util.List;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.codec.GroupFiles;
import org.sintra.testkit.codec.Values;

/** Any bytes as a group file. */
final class GroupFileTarget implements Target {
    private final GroupFiles files = new GroupFiles();

    @Override
    public List<byte[]> seeds() {
        return Values.draw(GroupFiles.groups(), 10).stream()
                .map(group -> Target.input(0, GroupFiles.format(group)))
                .toList();
    }

    @Override
    public boolean run(int mode, Bytes body) {
        return files.read(body).isPresent();
    }
}
