package org.sintra.cli.service;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.sintra.cli.io.LineWriter;
import org.sintra.cli.io.StandardError;
import org.sintra.cli.io.TimeoutOption;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.Client;
import org.sintra.service.NotAppliedException;
import org.sintra.service.OutcomeUnknownException;
import org.sintra.service.RequestFailedException;
import org.sintra.service.internal.kv.Command;
import org.sintra.service.internal.kv.Command.Verb;
import org.sintra.service.internal.kv.KeyValueStore;
import org.sintra.service.internal.kv.Reply;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sintra kv}: one request to the key-value store. */
@CommandLine.Command(
        name = "kv",
        customSynopsis = {
            "sintra kv [OPTIONS] DIR/CLIENT put KEY VALUE",
            "       sintra kv [OPTIONS] DIR/CLIENT get KEY",
            "       sintra kv [OPTIONS] DIR/CLIENT delete KEY",
            "       sintra kv [OPTIONS] DIR/CLIENT cas KEY OLD NEW"
        },
        description = {
            "Reads or changes the key-value store that 'sintra serve' runs.",
            "cas stores NEW only if the value is OLD. get prints the value alone, with control characters, backslashes and"
                    + " bytes that are not UTF-8 escaped."
        },
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {
            "0:Done.",
            "1:A failure, such as a full store.",
            "2:Wrong arguments.",
            KvCommand.MISSING + ":The key has no value.",
            KvCommand.DIFFERS + ":The value is not OLD.",
            KvCommand.NOT_APPLIED + ":No answer, and nothing was changed.",
            KvCommand.UNKNOWN + ":No answer, and the change may have been made, or may yet be."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class KvCommand implements Callable<Integer> {
    static final int MISSING = 3;
    static final int DIFFERS = 4;
    static final int NOT_APPLIED = 5;
    static final int UNKNOWN = 6;

    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "DIR/CLIENT",
            description = "The client's folder, as 'sintra deal' or 'sintra client create' wrote it.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "ACTION", description = "put, get, delete or cas.")
    private String action;

    @Parameters(
            index = "2",
            paramLabel = "KEY",
            parameterConsumer = Operands.class,
            description = "The values after it are taken as they are. Put -- before a key that starts with a dash.")
    private String key;

    @Option(
            names = "--possibly-stale",
            description = "For get: a faster read that is not ordered, and may miss the latest changes.")
    private boolean mayBeStale;

    @Option(names = "--raw", description = "For get: the value's exact bytes, with no escapes and no line end.")
    private boolean isRaw;

    @Mixin
    private IdOption service;

    @Mixin
    private TimeoutOption timeout;

    private final List<String> values = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Command command = command();
        try (Client client = Client.open(folder, service.get())) {
            return report(command, Decoder.decode(Bytes.wrap(send(client, command)), Reply::read));
        } catch (NotAppliedException e) {
            return refuse(NOT_APPLIED, String.valueOf(e.getMessage()));
        } catch (OutcomeUnknownException e) {
            return refuse(command.isQuery() ? NOT_APPLIED : UNKNOWN, String.valueOf(e.getMessage()));
        } catch (RequestFailedException | MalformedException e) {
            throw new IOException("the service " + Printable.quoted(service.get()) + " is no key-value store", e);
        }
    }

    Command command() {
        Verb verb = verb();
        if (values.size() < verb.valueCount()) {
            throw mistake(verb == Verb.PUT ? "put takes KEY VALUE" : "cas takes KEY OLD NEW");
        }
        if (verb != Verb.GET && (mayBeStale || isRaw)) {
            throw mistake("--possibly-stale and --raw are for get only");
        }
        try {
            return new Command(
                    verb, bytesOf(key), values.stream().map(KvCommand::bytesOf).toList());
        } catch (IllegalArgumentException e) {
            throw mistake(String.valueOf(e.getMessage()));
        }
    }

    private Verb verb() {
        return Arrays.stream(Verb.values())
                .filter(verb -> verb.name().equalsIgnoreCase(action))
                .findFirst()
                .orElseThrow(() -> mistake("'" + action + "' is none of put, get, delete and cas"));
    }

    /** The JVM has replaced what it could not decode, and to store that would lose it without a word. */
    private static Bytes bytesOf(String argument) {
        checkArgument(
                argument.indexOf('\uFFFD') < 0,
                "a key or value is not text in this locale; give UTF-8, with LC_ALL=C.UTF-8");
        return Bytes.utf8(argument);
    }

    private byte[] send(Client client, Command command) throws InterruptedException {
        byte[] request = command.encode().unwrap();
        if (!command.isQuery()) {
            return client.invoke(request, timeout.get());
        }
        return mayBeStale ? client.queryPossiblyStale(request, timeout.get()) : client.query(request, timeout.get());
    }

    private int report(Command command, Reply reply) throws IOException {
        return switch (reply.status()) {
            case OK -> {
                if (command.isQuery()) {
                    print(reply.value().unwrap());
                }
                yield ExitCode.OK;
            }
            case MISSING -> refuse(MISSING, "there is no key " + Printable.quoted(key));
            case DIFFERS ->
                refuse(
                        DIFFERS,
                        "the value of %s is not %s; nothing was changed"
                                .formatted(Printable.quoted(key), Printable.quoted(values.get(0))));
            case FULL ->
                throw new IOException("the store is full at %s MiB, so nothing was changed; delete some keys"
                        .formatted(KeyValueStore.CAPACITY_BYTES >> 20));
            case UNREADABLE ->
                throw new IOException("the servers cannot read this request; use their release of SINTRA");
        };
    }

    private void print(byte[] value) throws IOException {
        LineWriter out = LineWriter.toStandardOutput();
        if (isRaw) {
            out.writeExactly(value);
        } else {
            out.write(Printable.of(value));
        }
        out.flush();
    }

    private static int refuse(int status, String why) {
        StandardError.say(why);
        return status;
    }

    private ParameterException mistake(String what) {
        return new ParameterException(spec.commandLine(), what);
    }

    /** Takes the key with its values, so that no value is read as an option, be it {@code -5} or {@code --help}. */
    static final class Operands implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> arguments, ArgSpec key, CommandSpec spec) {
            KvCommand command = (KvCommand) spec.userObject();
            int count = command.verb().valueCount();
            key.setValue(arguments.pop());
            // By habit, people put it before a value that starts with a dash.
            if (count > 0 && arguments.size() > count && arguments.peek().equals("--")) {
                arguments.pop();
            }
            while (command.values.size() < count && !arguments.isEmpty()) {
                command.values.add(arguments.pop());
            }
        }
    }
}
