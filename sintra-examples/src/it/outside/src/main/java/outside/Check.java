package outside;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;

/** Fails unless {@link Chat} needs no command-line, test or native library, and runs without a warning on both paths. */
public final class Check {
    private static final String UNWANTED_JAR = "(?i).*(picocli|junit|assertj|jqwik|testkit|micrometer|log4j-core|jblst).*";
    private static final String NATIVE_FILE = ".*\\.(so|dll|dylib|jnilib)";

    public static void main(String[] args) throws Exception {
        String path = System.getProperty("java.class.path");
        for (String entry : path.split(File.pathSeparator)) {
            if (entry.endsWith(".jar")) {
                try (ZipFile jar = new ZipFile(entry)) {
                    boolean isUnwanted = new File(entry).getName().matches(UNWANTED_JAR)
                            || jar.stream().anyMatch(file -> file.getName().matches(NATIVE_FILE));
                    require(!isUnwanted, "it pulls in " + entry);
                }
            }
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        for (List<String> command : List.of(
                List.of(java, "--class-path", path, "outside.Chat"),
                List.of(java, "--module-path", path, "--module", "outside/outside.Chat"))) {
            ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
            builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*OPTIONS"));
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            require(process.waitFor() == 0 && output.strip().equals("hello"), "with " + command.get(1) + " it says: " + output);
        }
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new AssertionError(problem);
        }
    }
}
