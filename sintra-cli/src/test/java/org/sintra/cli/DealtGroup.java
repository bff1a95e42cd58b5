package org.sintra.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Map;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;

/** The key folders of a group on free ports. */
record DealtGroup(GroupSpec spec, Path dir) {
    static DealtGroup of(int parties, Path dir) throws IOException {
        return of(GroupSpec.loopback("test", FreePorts.pick(parties)), dir);
    }

    static DealtGroup of(GroupSpec spec, Path dir) throws IOException {
        KeyFolders.write(dir, Dealer.deal(spec, new SecureRandom(), (found, needed) -> {}), Map.of());
        return new DealtGroup(spec, dir);
    }

    String name(int party) {
        return spec.parties().get(party).name();
    }

    Path folder(int party) {
        return dir.resolve(name(party));
    }
}
