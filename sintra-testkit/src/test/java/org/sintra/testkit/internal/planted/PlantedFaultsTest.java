package org.sintra.testkit.internal.planted;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sintra.testkit.internal.run.Plan;

/**
 * Proof that the simulator's checks can fail. Each fault is compiled into a copy of one class, which a class loader of its
 * own puts in the real one's place; the simulator's ordinary seeds must then find a violation.
 */
class PlantedFaultsTest {
    private static final int SEEDS = 100_000;
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @Test
    void everyFaultStillChangesItsClass() throws Exception {
        for (PlantedFault fault : PlantedFault.all()) {
            assertThat(fault.source())
                    .as("the source with the fault that " + fault)
                    .contains(fault.replacement());
        }
    }

    @Tag("soak")
    @ParameterizedTest(name = "{0}")
    @MethodSource("org.sintra.testkit.internal.planted.PlantedFault#all")
    void isCaught(PlantedFault fault) throws Exception {
        Path source = Files.writeString(
                folder.resolve(Path.of(fault.className() + ".java").getFileName()), fault.source());
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", CLASS_PATH, "-d", folder.toString(), source.toString());
        assertThat(status).as("the compiler's exit status").isZero();

        Optional<String> violation = hunt(fault.plans(), fault.seed().stream());
        if (violation.isEmpty()) {
            long first = fault.plans().contains("SERVICE") ? Plan.FIRST_SERVICE_SEED : 0;
            violation = hunt(fault.plans(), LongStream.range(first, first + SEEDS));
        }

        assertThat(violation).as("a violation with the fault that " + fault).isPresent();
        System.out.println("Caught that " + fault + ": " + violation.get());
    }

    @Test
    @Tag("soak")
    void nothingIsCaughtWhenNothingIsPlanted() throws Exception {
        assertThat(hunt("AGREEMENT", LongStream.range(0, 50))).isEmpty();
    }

    @SuppressWarnings("unchecked") // Hunt is such a function, in whichever loader.
    private Optional<String> hunt(String plans, LongStream seeds) throws Exception {
        List<URL> urls = new ArrayList<>(List.of(folder.toUri().toURL()));
        for (String entry : Splitter.on(File.pathSeparator).omitEmptyStrings().split(CLASS_PATH)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), new LibrariesOnly())) {
            Object hunt =
                    loader.loadClass(Hunt.class.getName()).getConstructor().newInstance();
            return ((BiFunction<String, LongStream, Optional<String>>) hunt).apply(plans, seeds);
        }
    }

    /** Shares the libraries, whose compiled code is warm, and leaves the project's classes to be loaded anew. */
    private static final class LibrariesOnly extends ClassLoader {
        LibrariesOnly() {
            super(PlantedFaultsTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("org.sintra.")) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }
    }
}
