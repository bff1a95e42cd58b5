package org.sintra.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sintra.Node;
import org.sintra.channel.AtomicChannel;
import org.sintra.cosign.Roster;
import org.sintra.crypto.ThresholdCoin;
import org.sintra.service.ReplicatedService;

class ArchitectureTest {
    private static final List<URL> LIBRARIES = Stream.of(
                    ThresholdCoin.class, Node.class, AtomicChannel.class, ReplicatedService.class, Roster.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toList();

    /** A class that breaks a rule, by its package and the statement in its one method. */
    private record Breach(Rule rule, String where, String statement) {}

    private static final List<Breach> BREACHES = List.of(
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.machine", "new Thread();"),
            new Breach(
                    Rule.MACHINES_ARE_DETERMINISTIC,
                    "internal.machine",
                    "new java.util.concurrent.CompletableFuture<String>();"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.machine", "java.util.List.of().parallelStream();"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.broadcast", "System.nanoTime();"),
            new Breach(
                    Rule.MACHINES_ARE_DETERMINISTIC,
                    "internal.broadcast",
                    "java.util.function.LongSupplier clock = System::currentTimeMillis;"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.wire", "java.time.Instant.now();"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.binary", "Math.random();"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.binary", "new java.security.SecureRandom();"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.multivalued", "java.util.Collections.shuffle(null);"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.multivalued", "System.out.println();"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "channel.internal.lane", "java.nio.file.Files.exists(null);"),
            new Breach(
                    Rule.MACHINES_ARE_DETERMINISTIC,
                    "channel.internal.atomic",
                    "org.apache.logging.log4j.LogManager.getLogger();"),
            new Breach(
                    Rule.MACHINES_ARE_DETERMINISTIC, "channel.internal.atomic", "io.netty.buffer.Unpooled.buffer();"),
            new Breach(
                    Rule.MACHINES_KNOW_ONLY_MACHINES,
                    "internal.binary",
                    "Object type = org.sintra.internal.runtime.Engine.class;"),
            new Breach(Rule.MACHINES_KNOW_ONLY_MACHINES, "channel.internal.lane", "org.sintra.LocalGroup.start(1);"),
            new Breach(Rule.THE_RUNTIME_CAN_BE_SIMULATED, "internal.runtime", "io.netty.buffer.Unpooled.buffer();"),
            new Breach(Rule.MACHINES_ARE_DETERMINISTIC, "internal.machine", "throw new java.io.IOException();"),
            new Breach(
                    Rule.MACHINES_KNOW_ONLY_MACHINES,
                    "channel.internal.atomic",
                    "Object type = org.sintra.internal.journal.Journal.class;"),
            new Breach(Rule.THE_RUNTIME_CAN_BE_SIMULATED, "internal.runtime", "java.nio.file.Files.exists(null);"),
            new Breach(
                    Rule.THE_RUNTIME_CAN_BE_SIMULATED,
                    "internal.runtime",
                    "org.sintra.internal.journal.Journal.open((java.nio.file.Path) null, null);"),
            new Breach(Rule.THE_RUNTIME_CAN_BE_SIMULATED, "internal.runtime", "Thread.yield();"),
            new Breach(Rule.THE_RUNTIME_CAN_BE_SIMULATED, "internal.runtime", "System.nanoTime();"),
            new Breach(
                    Rule.THE_RUNTIME_CAN_BE_SIMULATED,
                    "internal.runtime",
                    "Object type = org.sintra.internal.link.TcpNetwork.class;"),
            new Breach(Rule.SERVICES_CAN_BE_SIMULATED, "service.internal.replica", "new Thread();"),
            new Breach(Rule.SERVICES_CAN_BE_SIMULATED, "service.internal.client", "System.nanoTime();"),
            new Breach(
                    Rule.SERVICES_CAN_BE_SIMULATED, "service.internal.protocol", "new java.security.SecureRandom();"),
            new Breach(
                    Rule.SERVICES_CAN_BE_SIMULATED, "service.internal.snapshot", "io.netty.buffer.Unpooled.buffer();"),
            new Breach(
                    Rule.SERVICES_CAN_BE_SIMULATED, "service.internal.snapshot", "java.nio.file.Files.exists(null);"),
            new Breach(
                    Rule.SERVICES_CAN_BE_SIMULATED,
                    "service.internal.kv",
                    "new org.sintra.service.internal.driver.Window();"),
            new Breach(Rule.THE_TREE_CAN_BE_SIMULATED, "cosign.internal.tree", "System.nanoTime();"),
            new Breach(Rule.THE_TREE_CAN_BE_SIMULATED, "cosign.internal.roster", "new java.security.SecureRandom();"),
            new Breach(Rule.NETTY_STAYS_AT_THE_SOCKETS, "service", "io.netty.buffer.Unpooled.buffer();"),
            new Breach(Rule.NETTY_STAYS_AT_THE_SOCKETS, "channel", "io.netty.buffer.Unpooled.buffer();"),
            new Breach(Rule.INTERNALS_DO_NOT_KNOW_THE_API, "internal.api", "new org.sintra.ClosedException(null);"),
            new Breach(Rule.CRYPTOGRAPHY_NEEDS_NO_FILES_OR_NETWORK, "crypto", "java.io.File.listRoots();"),
            new Breach(Rule.CRYPTOGRAPHY_NEEDS_NO_FILES_OR_NETWORK, "crypto.internal", "new java.net.Socket();"),
            new Breach(Rule.NO_EXIT, "internal.node", "System.exit(1);"),
            new Breach(Rule.NO_EXIT, "channel", "Runtime.getRuntime().halt(1);"),
            new Breach(
                    Rule.LOGGING_IS_THROUGH_THE_LOG4J_API,
                    "internal.node",
                    "org.apache.logging.log4j.core.config.Configurator.reconfigure();"),
            new Breach(Rule.LOGGING_IS_THROUGH_THE_LOG4J_API, "internal.node", "new Exception().printStackTrace();"),
            new Breach(
                    Rule.NO_JAVA_SERIALIZATION, "internal.link", "new java.io.ObjectInputStream(null).readObject();"),
            new Breach(Rule.NO_PACKAGE_CYCLES, "internal.text", "new org.sintra.internal.machine.InstanceId(null);"));

    private static JavaClasses libraries;

    @TempDir
    static Path fixtures;

    @BeforeAll
    static void importTheLibrariesAndCompileTheBreaches() throws IOException {
        libraries = new ClassFileImporter().importUrls(LIBRARIES);
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
        for (Breach breach : BREACHES) {
            String source = "package org.sintra.%s; class %s { void run() throws Exception { %s } }"
                    .formatted(breach.where(), nameOf(breach), breach.statement());
            arguments.add(Files.writeString(fixtures.resolve(nameOf(breach) + ".java"), source)
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }

    @ParameterizedTest
    @EnumSource
    void theLibrariesKeep(Rule rule) {
        rule.check.check(libraries);
    }

    @Test
    void everyRuleCatchesItsBreaches() throws Exception {
        List<URL> all = new ArrayList<>(LIBRARIES);
        all.add(fixtures.toUri().toURL());
        JavaClasses spoiled = new ClassFileImporter().importUrls(all);

        for (Rule rule : Rule.values()) {
            String report = rule.check.evaluate(spoiled).getFailureReport().toString();
            assertThat(BREACHES)
                    .as(rule.name())
                    .filteredOn(breach -> breach.rule() == rule)
                    .isNotEmpty()
                    .allSatisfy(breach -> assertThat(report).contains(nameOf(breach) + "."));
        }
    }

    @Test
    void onlyTheApiIsExportedToEveryone() throws Exception {
        List<String> exported = new ArrayList<>();
        for (URL library : LIBRARIES) {
            ModuleDescriptor module = Iterables.getOnlyElement(
                            ModuleFinder.of(Path.of(library.toURI())).findAll())
                    .descriptor();
            assertThat(module.isOpen() || !module.opens().isEmpty())
                    .as("%s is open", module)
                    .isFalse();
            module.exports().stream()
                    .filter(export -> !export.isQualified())
                    .forEach(export -> exported.add(export.source()));
        }

        assertThat(exported)
                .containsExactlyInAnyOrder(
                        "org.sintra",
                        "org.sintra.agreement",
                        "org.sintra.broadcast",
                        "org.sintra.channel",
                        "org.sintra.cosign",
                        "org.sintra.crypto",
                        "org.sintra.metrics",
                        "org.sintra.service");
    }

    private static String nameOf(Breach breach) {
        return "Breach" + BREACHES.indexOf(breach);
    }
}
