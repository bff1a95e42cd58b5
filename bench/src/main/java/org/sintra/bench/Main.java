package org.sintra.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** JMH's command line, but a benchmark that fails makes the run fail, where JMH would go on and exit with 0. */
public final class Main {
    private static final String FAIL_ON_ERROR = "-foe";

    private Main() {}

    public static void main(String[] args) throws IOException {
        List<String> options = new ArrayList<>(List.of(args));
        if (options.stream().noneMatch(option -> option.startsWith(FAIL_ON_ERROR))) {
            options.addAll(0, List.of(FAIL_ON_ERROR, "true"));
        }
        org.openjdk.jmh.Main.main(options.toArray(String[]::new));
    }
}
