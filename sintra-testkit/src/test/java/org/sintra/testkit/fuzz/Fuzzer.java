package org.sintra.testkit.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.provider.MethodSource;

/** Hands one target to Jazzer. It runs in a folder of the target's own, where Jazzer leaves its corpus and findings. */
@EnabledIfSystemProperty(named = "fuzz", matches = ".+")
class Fuzzer {
    /** Made once Jazzer's agent is there, since it instruments classes as they are loaded. */
    private static final Supplier<Target> TARGET = Suppliers.memoize(() -> Targets.named(System.getProperty("fuzz")));

    /** Earlier findings come first, so a run replays them. */
    static List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Path file : MoreFiles.listFiles(Path.of("."))) {
            if (file.getFileName().toString().startsWith("crash-")) {
                seeds.add(Files.readAllBytes(file));
            }
        }
        seeds.addAll(TARGET.get().seeds());
        return seeds;
    }

    @Timeout(30)
    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) {
        TARGET.get().run(input);
    }
}
