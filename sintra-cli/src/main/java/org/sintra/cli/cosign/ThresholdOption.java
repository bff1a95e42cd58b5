package org.sintra.cli.cosign;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sintra.cosign.Roster;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How many witnesses must have signed. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ThresholdOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--threshold", paramLabel = "K", description = "How many must sign (default: 2f+1 of 3f+1).")
    private @Nullable Integer threshold;

    int of(Roster roster) {
        int chosen = Objects.requireNonNullElse(threshold, roster.threshold());
        if (chosen < 1 || chosen > roster.size()) {
            throw new ParameterException(
                    spec.commandLine(), "--threshold must be from 1 to " + roster.size() + ", not " + chosen);
        }
        return chosen;
    }
}
