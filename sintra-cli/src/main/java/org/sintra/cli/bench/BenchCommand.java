package org.sintra.cli.bench;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.load.Load;
import org.sintra.cli.load.Setup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments of {@code sintra bench}. */
@Command(
        name = "bench",
        sortOptions = false,
        description = {
            "Measures a group of real processes on this machine.",
            "A message counts once it is delivered, and the run fails unless the parties agree."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BenchCommand implements Callable<Integer> {
    @Mixin
    private TrialOptions options;

    @Option(names = "--jvm", paramLabel = "OPTION", description = "A further option for every JVM, as in --jvm=-Xmx1g.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON object in place of the table.")
    private boolean isJson;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Setup setup = options.setup();
        Load load = options.load(setup);
        StandardError.say("running %s of %s parties: %s s of warm-up, then %s s measured"
                .formatted(setup.running(), setup.parties(), options.warmUpSeconds(), load.seconds()));
        Figures figures;
        try (Conductor conductor = Conductor.start(new Sintra(), setup, jvmOptions)) {
            conductor.warmUp(load.size(), options.warmUpSeconds() - load.leadInSeconds());
            figures = conductor.run(load);
            conductor.dismiss();
        }
        LineWriter output = LineWriter.toStandardOutput();
        for (String line : isJson ? List.of(json(figures)) : Table.lines(figures)) {
            output.write(line);
        }
        output.flush();
        return ExitCode.OK;
    }

    /** Settings are spelt as they are typed. */
    public static String json(Figures figures) {
        JsonSerializer<Enum<?>> inLowerCase =
                (value, type, context) -> new JsonPrimitive(value.name().toLowerCase(Locale.ROOT));
        return new GsonBuilder()
                .registerTypeHierarchyAdapter(Enum.class, inLowerCase)
                .create()
                .toJson(figures);
    }
}
