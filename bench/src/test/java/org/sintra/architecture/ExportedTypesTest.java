package org.sintra.architecture;

import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sintra.Node;
import org.sintra.Protocol;
import org.sintra.channel.Channel;
import org.sintra.cosign.Roster;
import org.sintra.crypto.ThresholdCoin;
import org.sintra.service.Client;

/** What keeps the exported types free to grow, and the internals free to change. */
class ExportedTypesTest {
    private static final List<JavaClass> EXPORTED = new ClassFileImporter()
                    .importUrls(Stream.of(ThresholdCoin.class, Node.class, Channel.class, Client.class, Roster.class)
                            .map(type ->
                                    type.getProtectionDomain().getCodeSource().getLocation())
                            .toList())
                    .stream()
                    .filter(ExportedTypesTest::isExported)
                    .toList();

    @Test
    void onlyTheConstructorThatKeepsSubclassesOutAndTheMeterBinderShowAnInternalOrForeignType() {
        assertThat(EXPORTED.stream().flatMap(type -> type.getMembers().stream()))
                .filteredOn(member -> isVisible(member.getModifiers()))
                .filteredOn(member -> !member.getAllInvolvedRawTypes().stream().allMatch(ExportedTypesTest::mayShow))
                .extracting(JavaMember::getFullName)
                .containsExactlyInAnyOrder(
                        "org.sintra.Protocol.<init>(org.sintra.Node, org.sintra.internal.machine.InstanceId)",
                        "org.sintra.metrics.NodeMetrics.bindTo(io.micrometer.core.instrument.MeterRegistry)");
    }

    @Test
    void noneIsARecordSinceThatCouldNotGainAComponent() {
        assertThat(EXPORTED).noneMatch(JavaClass::isRecord);
    }

    @Test
    void everyOtherClassIsFinalOrSealed() {
        assertThat(EXPORTED)
                .filteredOn(type -> !type.isInterface() && !type.isEquivalentTo(Protocol.class))
                .allMatch(type ->
                        type.getModifiers().contains(FINAL) || type.reflect().isSealed());
    }

    private static boolean mayShow(JavaClass type) {
        JavaClass element = type.getBaseComponentType();
        return element.isPrimitive() || element.getName().matches("javax?\\..*") || isExported(element);
    }

    private static boolean isExported(JavaClass type) {
        return type.getPackageName().matches("org\\.sintra(\\.(?!internal)\\w+)?")
                && isVisible(type.getModifiers())
                && type.getEnclosingClass().map(ExportedTypesTest::isExported).orElse(true);
    }

    private static boolean isVisible(Set<JavaModifier> modifiers) {
        return modifiers.contains(PUBLIC) || modifiers.contains(PROTECTED);
    }
}
