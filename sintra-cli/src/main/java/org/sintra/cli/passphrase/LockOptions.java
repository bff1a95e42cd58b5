package org.sintra.cli.passphrase;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.StandardError;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.KeyLock;
import org.sintra.internal.keys.Passphrase;
import org.sintra.internal.text.Printable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options with which the dealer locks keys. Parties distrust each other, so each can have its own passphrase. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class LockOptions {
    private static final String PROMPT_OPTION = "--passphrase-prompt";
    private static final String PARTY = "{party}";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = PROMPT_OPTION,
            arity = "0",
            description = "Locks each party's secret keys with a passphrase that is asked for twice at the terminal.")
    private boolean prompt;

    @Option(
            names = Sources.FILE_OPTION,
            paramLabel = "FILE",
            description =
                    "Locks them with the one line of FILE, in whose path " + PARTY + " stands for each party's name.")
    private @Nullable Path file;

    @Option(
            names = Sources.VARIABLE_OPTION,
            paramLabel = "NAME",
            description = "Locks them with the value of the environment variable NAME, in which " + PARTY
                    + " stands for each party's name, with _ for all but ASCII letters and digits.")
    private @Nullable String variable;

    /** A lock for each party by its name, or none if no option asks for them. */
    public Map<String, KeyLock> locksFor(List<PartySpec> parties, SecureRandom random) throws IOException {
        long sources = Stream.of(prompt, file != null, variable != null)
                .filter(given -> given)
                .count();
        if (sources > 1) {
            throw new ParameterException(
                    command.commandLine(),
                    "give only one of %s, %s and %s"
                            .formatted(PROMPT_OPTION, Sources.FILE_OPTION, Sources.VARIABLE_OPTION));
        }
        if (sources == 0) {
            return Map.of();
        }
        // A source that all parties share is read once, since it may be a pipe.
        Optional<Passphrase> common = isCommon() ? Optional.of(read("")) : Optional.empty();
        Map<String, Passphrase> passphrases = new HashMap<>();
        for (PartySpec party : parties) {
            passphrases.put(party.name(), common.isPresent() ? common.get() : read(party.name()));
        }
        if (Set.copyOf(passphrases.values()).size() < passphrases.size()) {
            StandardError.say("warning: parties share a passphrase, so each of them can open a copy of the others' keys"
                    + (isCommon() ? "; put " + PARTY + " in the name of its source to give each its own" : ""));
        }
        Map<String, KeyLock> locks = new HashMap<>();
        for (Map.Entry<String, Passphrase> party : passphrases.entrySet()) {
            locks.put(party.getKey(), KeyLock.of(party.getValue(), random));
        }
        return locks;
    }

    private boolean isCommon() {
        return !prompt && !String.valueOf(file != null ? file : variable).contains(PARTY);
    }

    private Passphrase read(String party) throws IOException {
        if (file != null) {
            try {
                return Passphrase.read(Path.of(file.toString().replace(PARTY, party)));
            } catch (InvalidPathException e) {
                throw new IOException(
                        "cannot name a file for " + Printable.quoted(party) + " here; use a UTF-8 locale", e);
            }
        }
        if (variable != null) {
            return Sources.fromVariable(variable.replace(PARTY, party.replaceAll("[^A-Za-z0-9]", "_")));
        }
        return askTwice(party);
    }

    private static Passphrase askTwice(String party) throws IOException {
        Sources.requireTerminal(PROMPT_OPTION + " was given");
        while (true) {
            Passphrase first = Sources.fromTerminal("New passphrase for " + Printable.of(party) + ": ");
            if (first.equals(Sources.fromTerminal("The same again: "))) {
                return first;
            }
            StandardError.say("the two passphrases differ; try again");
        }
    }
}
