package org.sintra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.Client;
import org.sintra.service.NotAppliedException;
import org.sintra.service.OutcomeUnknownException;
import org.sintra.service.internal.kv.Command;
import org.sintra.service.internal.kv.KeyValueStore;
import org.sintra.service.internal.kv.Reply;

/** Threads that contend for a few keys of the store, and write down what they see as the {@link Checker} reads it. */
final class Callers implements AutoCloseable {
    private static final int CLIENTS = 2;
    private static final int THREADS = 6;

    private static final int ANSWERS_PER_KEY_PAIR = 100;

    /** The checker's work may double with each unknown outcome on a key. */
    private static final int FAILURES_PER_KEY_PAIR = 16;

    /** For one thread of each client, so that an outage leaves outcomes unknown. */
    private static final Duration SHORT_TIMEOUT = Duration.ofSeconds(1);

    /** For the rest, whose calls outlast the outages. */
    private static final Duration LONG_TIMEOUT = Duration.ofMinutes(1);

    private final List<Client> clients = new ArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final List<Future<?>> work = new ArrayList<>();
    private final List<String> history = Collections.synchronizedList(new ArrayList<>());
    private final Set<String> keys = ConcurrentHashMap.newKeySet();
    private final AtomicInteger made = new AtomicInteger();
    private final AtomicInteger answered = new AtomicInteger();
    private final AtomicInteger unanswered = new AtomicInteger();
    private volatile boolean isStopping;

    Callers(Path folder) throws IOException {
        for (int i = 0; i < CLIENTS; i++) {
            clients.add(Client.open(folder, KeyValueStore.ID));
        }
        for (int i = 0; i < THREADS; i++) {
            Client client = clients.get(i % CLIENTS);
            Random random = new Random(Form.SEED * THREADS + i);
            Duration timeout = i < CLIENTS ? SHORT_TIMEOUT : LONG_TIMEOUT;
            work.add(threads.submit(() -> keepCalling(client, timeout, random)));
        }
    }

    int answered() {
        return answered.get();
    }

    int unanswered() {
        return unanswered.get();
    }

    /** Stops calling, and reads every key once more, so that a write that was lost long ago shows too. */
    List<String> finish() throws Exception {
        isStopping = true;
        for (Future<?> each : work) {
            each.get();
        }
        long call = System.nanoTime();
        Map<String, Future<byte[]>> reads = Maps.toMap(
                keys,
                key -> clients.get(0)
                        .queryAsync(Command.get(Bytes.utf8(key)).encode().unwrap()));
        for (Map.Entry<String, Future<byte[]>> read : reads.entrySet()) {
            Command get = Command.get(Bytes.utf8(read.getKey()));
            note(call, get, resultOf(get, read.getValue().get()));
        }
        return List.copyOf(history);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        clients.forEach(Client::close);
    }

    private Void keepCalling(Client client, Duration timeout, Random random) throws Exception {
        Map<String, String> lastSeen = new HashMap<>();
        while (!isStopping) {
            String name = "k" + (answered.get() / ANSWERS_PER_KEY_PAIR + unanswered.get() / FAILURES_PER_KEY_PAIR) + "-"
                    + random.nextInt(2);
            keys.add(name);
            Bytes key = Bytes.utf8(name);
            Bytes value = Bytes.utf8("v" + made.incrementAndGet());
            String result = call(
                    client,
                    timeout,
                    switch (random.nextInt(8)) {
                        case 0 -> Command.delete(key);
                        case 1, 2 -> Command.put(key, value);
                        case 3, 4 -> Command.cas(key, Bytes.utf8(lastSeen.getOrDefault(name, "none")), value);
                        default -> Command.get(key);
                    });
            if (result.startsWith("=")) {
                lastSeen.put(name, result.substring(1));
            }
        }
        return null;
    }

    private String call(Client client, Duration timeout, Command command) throws Exception {
        byte[] request = command.encode().unwrap();
        long call = System.nanoTime();
        try {
            String result = resultOf(
                    command, command.isQuery() ? client.query(request, timeout) : client.invoke(request, timeout));
            note(call, command, result);
            answered.incrementAndGet();
            return result;
        } catch (OutcomeUnknownException e) {
            note(call, command, "unknown");
        } catch (NotAppliedException e) {
            // It is left out. Its value is unique, so the checker objects if anyone reads it.
        }
        unanswered.incrementAndGet();
        return "";
    }

    private void note(long call, Command command, String result) {
        String operands = Stream.concat(Stream.of(command.key()), command.values().stream())
                .map(bytes -> new String(bytes.unwrap(), UTF_8))
                .collect(Collectors.joining(" "));
        history.add("%s %s %s %s %s".formatted(call, System.nanoTime(), wordFor(command.verb()), operands, result));
    }

    private static String resultOf(Command command, byte[] answer) throws MalformedException {
        Reply reply = Decoder.decode(Bytes.wrap(answer), Reply::read);
        return command.isQuery() && reply.status() == Reply.Status.OK
                ? "=" + new String(reply.value().unwrap(), UTF_8)
                : wordFor(reply.status());
    }

    private static String wordFor(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
