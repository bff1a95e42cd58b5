package org.sintra.cli.service;

import org.sintra.internal.machine.InstanceId;
import org.sintra.service.internal.kv.KeyValueStore;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The service that a command runs or calls. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class IdOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--id",
            paramLabel = "ID",
            defaultValue = KeyValueStore.ID,
            description = "The service's name, the same at every party and client (default: ${DEFAULT-VALUE}).")
    private String id;

    String get() {
        InstanceId.problemWith(id).ifPresent(problem -> {
            throw new ParameterException(command.commandLine(), "bad --id: " + problem);
        });
        return id;
    }
}
