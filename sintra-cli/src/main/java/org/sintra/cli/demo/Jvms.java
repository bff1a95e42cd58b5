package org.sintra.cli.demo;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.List;

/** The command lines of this very program, in JVMs that start quickly and share the machine with many others. */
final class Jvms {
    private Jvms() {}

    /** Without the optimizing compiler. */
    static List<String> sintra() {
        return with("-XX:TieredStopAtLevel=1");
    }

    /** With that compiler for {@code BigInteger} alone, which it makes ten times faster. All else must be a thousand times as hot as usual. */
    static List<String> sintraForRsa() {
        return with(
                "-XX:Tier4InvocationThreshold=5000000",
                "-XX:Tier4MinInvocationThreshold=600000",
                "-XX:Tier4CompileThreshold=15000000",
                "-XX:Tier4BackEdgeThreshold=40000000",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=CompileThresholdScaling,java.math.BigInteger::*,0.001");
    }

    private static List<String> with(String... options) {
        return ImmutableList.<String>builder()
                .add(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-Xlog:disable")
                .add("--enable-native-access=ALL-UNNAMED")
                .add(options)
                .add("-cp", System.getProperty("java.class.path"), "org.sintra.cli.Main")
                .build();
    }
}
