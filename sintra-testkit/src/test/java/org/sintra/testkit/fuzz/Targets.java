package org.sintra.testkit.fuzz;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.sintra.internal.epoch.EpochCodecs;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.keys.KeyFolderTarget;
import org.sintra.internal.link.FrameTarget;
import org.sintra.internal.link.HandshakeTarget;
import org.sintra.testkit.codec.MessageCodecs;
import org.sintra.testkit.codec.ProofCodecs;
import org.sintra.testkit.codec.ServiceCodecs;

/** The targets, by the names that {@code -Dfuzz} takes. */
final class Targets {
    private static final Map<String, Supplier<Target>> ALL = ImmutableMap.of(
            "frames",
            FrameTarget::new,
            "handshake",
            HandshakeTarget::new,
            "messages",
            () -> new CodecTarget(MessageCodecs.all(4)),
            "services",
            () -> new CodecTarget(ServiceCodecs.all()),
            "epochs",
            () -> new CodecTarget(EpochCodecs.all()),
            "certificates",
            () -> new CodecTarget(ProofCodecs.all()),
            "keys",
            () -> new CodecTarget(KeyCodecs.all()),
            "key-files",
            KeyFolderTarget::new,
            "group-file",
            GroupFileTarget::new,
            "engine",
            EngineTarget::new);

    private Targets() {}

    static Set<String> names() {
        return ALL.keySet();
    }

    static Target named(String name) {
        checkArgument(ALL.containsKey(name), "there is no fuzz target %s; set -Dfuzz to one of %s", name, names());
        return ALL.get(name).get();
    }
}
