package org.sintra.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ContiguousSet;
import com.google.common.collect.HashMultiset;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.cli.io.LineWriter;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.Client;
import org.sintra.service.RequestException;
import org.sintra.service.internal.kv.Command;
import org.sintra.service.internal.kv.KeyValueStore;
import org.sintra.service.internal.kv.Reply;

/** The plot of the demo with sites: their clients append to one list at once, before and after the leading site and one server of every other site are killed. */
final class SitesDemo {
    private static final Bytes KEY = Bytes.utf8("list");
    private static final int ENTRIES_PER_ACT = 2;

    private final SiteCluster cluster;
    private final Duration patience;
    private final Consumer<String> account;
    private final List<String> sent = Collections.synchronizedList(new ArrayList<>());

    SitesDemo(SiteCluster cluster, Duration patience, Consumer<String> account) {
        this.cluster = cluster;
        this.patience = patience;
        this.account = account;
    }

    /** Returns only if ordering has gone on, and every surviving server holds the same complete list. */
    void run(int sites, LineWriter output) throws IOException, InterruptedException {
        account.accept("dealing keys for %s sites of %s servers".formatted(sites, SiteCluster.SERVERS));
        cluster.start(sites, UnaryOperator.identity());
        account.accept("started %s processes; %s leads".formatted(sites * SiteCluster.SERVERS, SiteCluster.nameOf(0)));
        appendAt(IntStream.range(0, sites), "before");
        cluster.serversOf(0).forEach(PartyProcess::kill);
        IntStream.range(1, sites).forEach(site -> cluster.serversOf(site).get(0).kill());
        account.accept("killed all of %s, and the representative of each other site, with SIGKILL"
                .formatted(SiteCluster.nameOf(0)));
        appendAt(IntStream.range(1, sites), "after");

        Reply list;
        try (Client client = Client.open(cluster.clientFolder(1), KeyValueStore.ID)) {
            list = call(client, Command.get(KEY));
        }
        List<String> entries = new String(list.value().unwrap(), UTF_8).lines().toList();
        for (String entry : entries) {
            output.write(entry);
        }
        output.flush();
        if (!HashMultiset.create(entries).equals(HashMultiset.create(sent))) {
            throw new IOException("the list does not hold each of the " + sent.size() + " entries once");
        }
        for (int site = 1; site < sites; site++) {
            checkServers(site, list);
        }
        account.accept("all %s surviving servers agree: each holds the same %s entries, once each and in one order"
                .formatted((sites - 1) * (SiteCluster.SERVERS - 1), entries.size()));
    }

    private void checkServers(int site, Reply list) throws IOException, InterruptedException {
        Set<Integer> dissenters = Poll.dissenters(
                cluster.clientFolder(site),
                ContiguousSet.closedOpen(1, SiteCluster.SERVERS),
                Command.get(KEY).encode(),
                list.encode(),
                patience);
        if (!dissenters.isEmpty()) {
            PartyProcess server =
                    cluster.serversOf(site).get(dissenters.iterator().next());
            throw new IOException(server.name() + " of " + SiteCluster.nameOf(site) + " does not hold that list"
                    + server.lastWords());
        }
    }

    private void appendAt(IntStream sites, String act) throws IOException, InterruptedException {
        ExecutorService pool = Executors.newCachedThreadPool();
        Stopwatch watch = Stopwatch.createStarted();
        int before = sent.size();
        try {
            for (Future<?> done : sites.<Future<?>>mapToObj(site -> pool.submit(() -> append(site, act)))
                    .toList()) {
                done.get();
            }
        } catch (ExecutionException e) {
            throw new IOException(
                    e.getCause() instanceof IOException failure
                            ? failure.getMessage()
                            : Printable.of(String.valueOf(e.getCause())),
                    e);
        } finally {
            pool.shutdownNow();
        }
        account.accept("the sites' clients appended %s entries in %s s"
                .formatted(sent.size() - before, watch.elapsed().toSeconds()));
    }

    /** It reads the list at its own site, and swaps it for a longer one. That fails if another was first. */
    private @Nullable Void append(int site, String act) throws IOException, InterruptedException {
        try (Client client = Client.open(cluster.clientFolder(site), KeyValueStore.ID)) {
            if (site == 0) {
                call(client, Command.put(KEY, Bytes.EMPTY));
            }
            for (int number = 1; number <= ENTRIES_PER_ACT; number++) {
                String entry = "%s %s %s".formatted(SiteCluster.nameOf(site), act, number);
                Bytes list;
                do {
                    list = replyOf(client.queryPossiblyStale(
                                    Command.get(KEY).encode().unwrap(), patience))
                            .value();
                } while (call(
                                        client,
                                        Command.cas(
                                                KEY, list, Bytes.utf8(new String(list.unwrap(), UTF_8) + entry + "\n")))
                                .status()
                        != Reply.Status.OK);
                sent.add(entry);
            }
        } catch (RequestException e) {
            throw new IOException(
                    "at " + SiteCluster.nameOf(site) + ", " + e.getMessage()
                            + cluster.serversOf(site)
                                    .get(SiteCluster.SERVERS - 1)
                                    .lastWords(),
                    e);
        }
        return null;
    }

    private Reply call(Client client, Command command) throws IOException, InterruptedException {
        byte[] request = command.encode().unwrap();
        return replyOf(command.isQuery() ? client.query(request, patience) : client.invoke(request, patience));
    }

    private static Reply replyOf(byte[] result) throws IOException {
        try {
            return Decoder.decode(Bytes.wrap(result), Reply::read);
        } catch (MalformedException e) {
            throw new IOException("the store's reply cannot be read: " + e.getMessage(), e);
        }
    }
}
