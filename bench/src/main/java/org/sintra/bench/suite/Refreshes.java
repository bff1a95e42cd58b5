package org.sintra.bench.suite;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.sintra.Node;
import org.sintra.bench.DealtGroup;
import org.sintra.channel.AtomicChannel;
import org.sintra.cli.bench.Usage;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Role;

/** What a refresh costs, with all the nodes in this JVM, and what a change of membership does to an RSA share. */
final class Refreshes {
    private static final int ROUNDS = 9;

    private Refreshes() {}

    static void run() throws IOException, InterruptedException, ExecutionException {
        for (int faults = 1; faults <= 3; faults++) {
            try (DealtGroup group = new DealtGroup(3 * faults + 1, spec -> spec.withSigning(true))) {
                List<Node> nodes = group.openAll();
                measure(nodes);
                growth(KeyFolders.readPublic(group.folder("public"))
                        .keys()
                        .commitments()
                        .of(Role.SIGNING)
                        .layout());
            }
        }
    }

    /** All the parties ask, so that it is over when the last has moved on. */
    static void refresh(List<Node> nodes) {
        nodes.stream().map(Node::refresh).toList().forEach(CompletableFuture::join);
    }

    static double median(List<Double> values) {
        return Quantiles.median().compute(values);
    }

    private static void measure(List<Node> nodes) throws InterruptedException, ExecutionException {
        List<Double> seconds = new ArrayList<>();
        List<Double> kilobytes = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            long bytes = Usage.readLoopbackBytes();
            long start = System.nanoTime();
            refresh(nodes);
            seconds.add((System.nanoTime() - start) / 1e9);
            kilobytes.add((Usage.readLoopbackBytes() - bytes) / 1e3 / nodes.size());
        }
        List<AtomicChannel> channels =
                nodes.stream().map(node -> new AtomicChannel(node, "pause")).toList();
        List<Double> pauses = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            pauses.add(longestWaitMillis(channels, CompletableFuture.runAsync(() -> refresh(nodes))));
        }
        Lab.report(
                "n = %s: the first refresh %s s, median %s s, %s KB from each party; longest wait for a message: median %s ms, at worst %s ms",
                nodes.size(),
                seconds.get(0),
                median(seconds),
                median(kilobytes),
                median(pauses),
                Collections.max(pauses));
    }

    /** Sends one message at a time until the work is done, and one more. */
    private static double longestWaitMillis(List<AtomicChannel> channels, Future<?> work)
            throws InterruptedException, ExecutionException {
        long longest = 0;
        boolean isDone = false;
        while (!isDone) {
            isDone = work.isDone();
            long start = System.nanoTime();
            channels.get(0).send(new byte[Lab.SMALL]);
            for (AtomicChannel channel : channels) {
                channel.receive();
            }
            longest = Math.max(longest, System.nanoTime() - start);
        }
        work.get();
        return longest / 1e6;
    }

    private static void growth(Layout first) {
        int changes = 0;
        Layout layout = first.handedTo(first.threshold(), first.faults());
        int added = layout.valueBits() - first.valueBits();
        for (; layout.valueBits() <= Layout.MAX_VALUE_BITS; changes++) {
            layout = layout.handedTo(first.threshold(), first.faults());
        }
        Lab.report(
                "  an RSA share has up to %s bits, a change adds %s, and %s changes fit",
                first.valueBits(), added, changes);
    }
}
