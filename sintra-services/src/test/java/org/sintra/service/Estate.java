package org.sintra.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sintra.Fault;
import org.sintra.Group;
import org.sintra.Node;
import org.sintra.internal.api.Insides;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.NewcomerFolders;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.internal.node.Remote;

/** The servers of one group through its epochs, with real folders and ports. A test starts, stops and replaces them by name. */
final class Estate implements AutoCloseable {
    static final List<String> FOUNDERS = List.of("party-0", "party-1", "party-2", "party-3");

    private static final Pattern PORT = Pattern.compile(":\\d+\"");

    private final Path dir;
    private final Iterator<Integer> ports = Deployment.freePorts().iterator();
    private final Map<String, Node> running = new ConcurrentHashMap<>();
    private final Map<String, String> entries = new HashMap<>();
    private final Set<String> newcomers = new HashSet<>();
    private final List<Fault> faults = new CopyOnWriteArrayList<>();
    private final GroupSpec spec;

    Estate(Path dir, UnaryOperator<GroupSpec> settings) throws IOException {
        this(dir, settings, spec -> Dealer.deal(spec, new SecureRandom(), (found, needed) -> {}));
    }

    Estate(Path dir, UnaryOperator<GroupSpec> settings, Function<GroupSpec, Dealer.Deal> dealer) throws IOException {
        this.dir = dir;
        this.spec = settings.apply(
                GroupSpec.loopback("test", Stream.generate(ports::next).limit(4).toList())
                        .withClients(List.of("alice")));
        KeyFolders.write(dir, dealer.apply(spec), Map.of());
    }

    private Estate(Path dir) throws IOException {
        this.dir = dir;
        List<Path> files;
        try (Stream<Path> folders = Files.list(dir)) {
            files = folders.map(folder -> folder.resolve("group.toml"))
                    .filter(Files::exists)
                    .toList();
        }
        Map<String, Integer> moves = new HashMap<>();
        for (Path file : files) {
            Files.writeString(
                    file,
                    PORT.matcher(Files.readString(file))
                            .replaceAll(old -> ":" + moves.computeIfAbsent(old.group(), unused -> ports.next()) + '"'));
        }
        this.spec = KeyFolders.readPublic(folder("public")).spec();
    }

    /** Takes over the folders that are there, and changes their addresses as an operator would. */
    static Estate onFreePorts(Path dir) throws IOException {
        return new Estate(dir);
    }

    Path folder(String name) {
        return dir.resolve(name);
    }

    Node node(String name) {
        return running.get(name);
    }

    /** For a newcomer this waits until it is let in. */
    Node start(String name) {
        try {
            Node node = Node.open(folder(name));
            node.onFault(faults::add);
            running.put(name, node);
            return node;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Node> start(List<String> names) {
        return names.stream().map(this::start).toList();
    }

    /** Makes a newcomer's folder. */
    void create(String name) throws IOException {
        PartySpec party = PartySpec.parse(name, "127.0.0.1:" + ports.next(), Optional.empty());
        entries.put(
                name,
                NewcomerFolders.create(
                        folder(name),
                        KeyFolders.readPublic(folder("public")),
                        party,
                        Optional.empty(),
                        new SecureRandom()));
        newcomers.add(name);
    }

    /** Makes a newcomer and starts it. */
    CompletableFuture<Node> join(String name) throws IOException {
        create(name);
        return CompletableFuture.supplyAsync(() -> start(name), task -> new Thread(task).start());
    }

    /** Writes a group file for these parties. Those that an earlier file had as newcomers count as members. */
    Path propose(List<String> names) throws IOException {
        String settings =
                GroupFile.format(spec).replaceAll("(?s)\\[\\[party.*", "").replaceAll("faults = .*", "");
        spec.parties().forEach(party -> entries.putIfAbsent(party.name(), GroupFile.formatNewcomer(party, "")));
        String parties = names.stream()
                .map(name -> newcomers.remove(name)
                        ? entries.get(name)
                        : entries.get(name).replaceAll("key = .*", ""))
                .collect(Collectors.joining());
        return Files.writeString(Files.createTempFile(dir, "new", ".toml"), settings + parties);
    }

    /** Has these parties approve a file, and waits until all of them have carried it out. */
    void approve(Path file, List<String> names) throws Exception {
        List<CompletableFuture<Group>> changes = new ArrayList<>();
        for (String name : names) {
            changes.add(node(name).approve(file));
        }
        for (CompletableFuture<Group> change : changes) {
            change.get();
        }
    }

    /** Has two of these parties ask for a refresh, and waits until all are in the next epoch. */
    void refresh(List<String> names) throws Exception {
        long next = node(names.get(0)).group().epoch() + 1;
        names.stream()
                .limit(node(names.get(0)).group().faults() + 1)
                .map(name -> node(name).refresh())
                .toList()
                .forEach(CompletableFuture::join);
        for (String name : names) {
            awaitEpoch(name, next);
        }
    }

    void awaitEpoch(String name, long epoch) throws InterruptedException {
        Semaphore changes = new Semaphore(0);
        Insides.of(node(name), NodeRuntime.class).epochs().addListener(changes::release);
        while (node(name).group().epoch() < epoch) {
            changes.acquire();
        }
    }

    /** Asks a party what the next epoch is waiting for, until it says this. */
    void awaitReport(String name, String text) throws IOException {
        Membership party = KeyFolders.readParty(folder(name));
        Order order = Order.sign(party.secrets(), 0, Order.Wish.REPORT);
        try (Remote remote = new Remote()) {
            while (remote.order(party.group().spec().parties().get(party.self()), order)
                    .filter(answer -> answer.text().contains(text))
                    .isEmpty()) {
                assertThat(Thread.interrupted()).isFalse();
            }
        }
    }

    void stop(List<String> names) {
        names.stream()
                .map(name -> Insides.of(running.remove(name), NodeRuntime.class).close(false))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** No honest party may ever have been blamed. */
    @Override
    public void close() {
        stop(List.copyOf(running.keySet()));
        assertThat(faults).isEmpty();
    }
}
