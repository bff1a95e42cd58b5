package org.sintra.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.lang.ArchRule;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What the libraries' classes must not do. Patterns match the full names of packages, classes and members. */
enum Rule {
    MACHINES_ARE_DETERMINISTIC(
            Names.MACHINES, Names.THREADS, Names.CLOCKS, Names.RANDOMNESS, Names.IO, Names.LOGGING, Names.NETTY),
    MACHINES_KNOW_ONLY_MACHINES(Names.MACHINES, "(?!(" + Names.MACHINES + ")\\.[A-Z])org\\.sintra\\..*"),
    THE_RUNTIME_CAN_BE_SIMULATED(
            "org\\.sintra\\.internal\\.(runtime|net|epoch)",
            Names.THREADS,
            Names.CLOCKS,
            Names.RANDOMNESS,
            // It reaches files through the journal alone, whose disk can be simulated, and passes its failures on.
            "(?!java\\.io\\.(Unchecked)?IOException)(" + Names.IO + ")",
            Names.NETTY,
            "org\\.sintra\\.internal\\.((link|node)\\.|journal\\.(FileDisk|Journal\\.open\\(java)).*"),
    SERVICES_CAN_BE_SIMULATED(
            "org\\.sintra\\.service\\.internal\\.(replica|snapshot|client|protocol|kv)",
            Names.THREADS,
            Names.CLOCKS,
            Names.RANDOMNESS,
            Names.FILES_AND_NETWORK,
            Names.NETTY,
            "org\\.sintra\\.service\\.internal\\.(tls|driver)\\..*"),

    THE_TREE_CAN_BE_SIMULATED(
            "org\\.sintra\\.cosign\\.internal\\.(tree|roster)",
            Names.THREADS,
            Names.CLOCKS,
            Names.RANDOMNESS,
            Names.IO,
            Names.LOGGING,
            Names.NETTY),
    NETTY_STAYS_AT_THE_SOCKETS(
            "(?!org\\.sintra\\.(internal\\.(link|node)|service\\.internal\\.(tls|driver)|cosign\\.internal\\.station)$).*",
            Names.NETTY),
    INTERNALS_DO_NOT_KNOW_THE_API(
            "org\\.sintra(\\.channel)?\\.internal\\..*",
            "org\\.sintra(\\.agreement|\\.broadcast|\\.channel)?\\.[A-Z].*"),
    CRYPTOGRAPHY_NEEDS_NO_FILES_OR_NETWORK("org\\.sintra\\.crypto.*", Names.FILES_AND_NETWORK),
    NO_EXIT(".*", "java\\.lang\\.(System\\.exit|Runtime\\.(exit|halt))\\(.*"),
    LOGGING_IS_THROUGH_THE_LOG4J_API(".*", "org\\.apache\\.logging\\.log4j\\.core\\..*", Names.OTHER_LOGGING),
    NO_JAVA_SERIALIZATION(".*", "java\\.io\\.(Object(Input|Output|Stream).*|Externalizable)", "java\\.beans\\.XML.*"),
    NO_PACKAGE_CYCLES(slices().matching("(**)").should().beFreeOfCycles());

    @SuppressWarnings("ImmutableEnumChecker") // An ArchRule is immutable, though it does not say so.
    final ArchRule check;

    Rule(ArchRule check) {
        this.check = check;
    }

    Rule(String packages, String... forbidden) {
        this(ban(
                Pattern.compile(packages).asMatchPredicate(),
                Pattern.compile(String.join("|", forbidden)).asMatchPredicate()));
    }

    private static ArchRule ban(Predicate<String> isCovered, Predicate<String> isForbidden) {
        return noClasses()
                .that(describe("the rule covers", type -> isCovered.test(type.getPackageName())))
                .should()
                .dependOnClassesThat(describe(
                        "it forbids",
                        type -> isForbidden.test(type.getBaseComponentType().getName())))
                .orShould()
                .accessTargetWhere(describe(
                        "it forbids",
                        access -> isForbidden.test(access.getTarget().getFullName())));
    }

    private static final class Names {
        /** With the two packages that they build on, through which they could otherwise reach anything. */
        static final String MACHINES =
                "org\\.sintra\\.(internal\\.(machine|broadcast|binary|multivalued|wire|text)|channel\\.internal)(\\.[a-z]+)*";

        static final String THREADS =
                "java\\.lang\\.Thread.*|java\\.util\\.(concurrent\\.|Timer).*|com\\.google\\.common\\.util\\.concurrent\\..*"
                        + "|java\\..*\\.(wait|parallel\\w*)\\(.*";
        static final String CLOCKS =
                "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)\\(.*|java\\.time\\.(?!Duration).*"
                        + "|java\\.util\\.(Date|Calendar)|com\\.google\\.common\\.base\\.(Stopwatch|Ticker)";
        static final String RANDOMNESS = "javax?\\..*(Random|\\.random).*|java\\.util\\.Collections\\.shuffle\\(.*";
        static final String FILES_AND_NETWORK =
                "java\\.io\\.(RandomAccess)?File.*|javax?\\.net\\..*|java\\.nio\\.(file|channels)\\..*"
                        + "|com\\.google\\.common\\.io\\.(Files|MoreFiles|Resources)";
        static final String IO = FILES_AND_NETWORK
                + "|java\\.io\\..*|java\\.lang\\.(System\\.(in|out|err|getenv\\(.*|getProperty\\(.*)|Process.*)";
        static final String OTHER_LOGGING =
                "java\\.util\\.logging\\..*|org\\.slf4j\\..*|java\\.lang\\.System(\\$Logger|\\.out|\\.err)|.*\\.printStackTrace\\(\\)";
        static final String LOGGING = OTHER_LOGGING + "|org\\.apache\\.logging\\..*";
        static final String NETTY = "io\\.netty\\..*";
    }
}
