package org.sintra.cli.io;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** For {@code sintra demo}, whose parties must not outlive it even if it is killed. */
public final class ParentOption {
    @Option(names = "--parent", hidden = true)
    private @Nullable Long pid;

    public boolean isOrphan() {
        return pid != null
                && !ProcessHandle.current().parent().map(ProcessHandle::pid).equals(Optional.of(pid));
    }
}
