package org.sintra.cli.cosign;

import picocli.CommandLine.Command;

/** {@code sintra cosign}: holds the commands for collective signatures. */
@Command(
        name = "cosign",
        description = "Has many witnesses sign a file together, with one short signature.",
        subcommands = {
            CosignDemoCommand.class,
            KeygenCommand.class,
            RosterCommand.class,
            WitnessCommand.class,
            CollectCommand.class,
            VerifyCommand.class
        })
public final class CosignCommand {
    private CosignCommand() {}
}
