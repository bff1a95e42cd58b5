package org.sintra.cli;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import org.sintra.cli.bench.BenchCommand;
import org.sintra.cli.cosign.CosignCommand;
import org.sintra.cli.demo.DemoCommand;
import org.sintra.cli.epoch.ApproveCommand;
import org.sintra.cli.epoch.FollowCommand;
import org.sintra.cli.epoch.JoinCommand;
import org.sintra.cli.epoch.RefreshCommand;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.pipe.PipeCommand;
import org.sintra.cli.service.ClientCommand;
import org.sintra.cli.service.KvCommand;
import org.sintra.cli.service.ServeCommand;
import org.sintra.cli.service.SignCommand;
import org.sintra.cli.simulate.SimulateCommand;
import org.sintra.cli.status.StatusCommand;
import org.sintra.internal.text.Printable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. A command fails by throwing an {@link IOException}, whose message becomes its last line. */
@Command(
        name = "sintra",
        description = "Runs services and orders messages among servers, fewer than a third of which may be taken over.",
        subcommands = {
            DemoCommand.class,
            DealCommand.class,
            ServeCommand.class,
            KvCommand.class,
            ClientCommand.class,
            SignCommand.class,
            PipeCommand.class,
            EncryptCommand.class,
            StatusCommand.class,
            RefreshCommand.class,
            JoinCommand.class,
            ApproveCommand.class,
            FollowCommand.class,
            RejoinCommand.class,
            CosignCommand.class,
            BenchCommand.class,
            SimulateCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT)
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            try {
                report(failure);
            } finally {
                // A party that has lost a thread must not linger, and a shutdown hook might wait for that thread.
                Runtime.getRuntime().halt(ExitCode.SOFTWARE);
            }
        });
        System.exit(new CommandLine(new Main())
                .setExpandAtFiles(false)
                .registerConverter(Path.class, Main::path)
                .setParameterExceptionHandler((mistake, unused) -> reportUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
                .execute(args));
    }

    private static Path path(String text) {
        if (text.isEmpty()) {
            throw new TypeConversionException("the path is empty");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new TypeConversionException("'" + text + "' is no path in this locale; try LC_ALL=C.UTF-8");
        }
    }

    private static int reportUsage(ParameterException mistake) {
        String guess = mistake instanceof UnmatchedArgumentException unmatched
                ? unmatched.getSuggestions().stream()
                        .findFirst()
                        .map(meant -> "; did you mean '" + meant + "'?")
                        .orElse("")
                : "";
        String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
        StandardError.say(Printable.of(mistake.getMessage() + guess) + " (see '" + command + " --help')");
        return ExitCode.USAGE;
    }

    @CanIgnoreReturnValue
    private static int report(Throwable failure) {
        if (failure instanceof IOException) {
            StandardError.say(String.valueOf(failure.getMessage()));
        } else {
            String place = Arrays.stream(failure.getStackTrace())
                    .findFirst()
                    .map(frame -> " in " + frame)
                    .orElse("");
            StandardError.say("internal error: " + Printable.of(failure + place));
        }
        return ExitCode.SOFTWARE;
    }

    /** The version in the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"sintra " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
