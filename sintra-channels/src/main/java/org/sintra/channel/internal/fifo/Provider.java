package org.sintra.channel.internal.fifo;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.fifo.Chronicle.Page;
import org.sintra.channel.internal.fifo.FifoMessage.Pull;
import org.sintra.channel.internal.fifo.FifoMessage.Reply;
import org.sintra.channel.internal.fifo.FifoMessage.ReplyEnd;
import org.sintra.channel.internal.fifo.FifoMessage.RunEnd;
import org.sintra.channel.internal.fifo.FifoMessage.Status;
import org.sintra.channel.internal.fifo.FifoMessage.Supplied;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Host;

/**
 * Answers one peer's pulls, each with one read's worth of the history. A new pull replaces the last and the reply to it,
 * and there is one read at a time, so a peer that asks without end costs bounded memory.
 */
final class Provider {
    /** The pause after a reply that took the peer no further than the last. */
    private static final Duration REPEAT_INTERVAL = Duration.ofMillis(100);

    private final Host<FifoMessage> host;
    private final Context<FifoMessage> context;
    private final Tracks tracks;
    private final Chronicle chronicle;
    private final int peer;
    private @Nullable Pull waiting;
    private boolean isBusy;

    /** The slot after the last reply, or -1 before the first. */
    private long cursor = -1;

    Provider(Host<FifoMessage> host, Context<FifoMessage> context, Tracks tracks, Chronicle chronicle, int peer) {
        this.host = host;
        this.context = context;
        this.tracks = tracks;
        this.chronicle = chronicle;
        this.peer = peer;
    }

    void onPull(Pull pull) {
        waiting = pull;
        if (!isBusy) {
            serveNext();
        }
    }

    /** Lets go of the batches that the peer has delivered. */
    void onStatus(Status status) {
        if (cursor >= 0) {
            host.withdraw((to, said) -> to == peer
                    && said instanceof Supplied supplied
                    && supplied.batch().tip().number()
                            <= status.delivered().get(supplied.batch().lane()));
        }
    }

    private void serveNext() {
        Pull pull = waiting;
        waiting = null;
        isBusy = pull != null;
        if (pull == null) {
            return;
        }
        List<Long> had = new ArrayList<>(pull.delivered());
        List<Run> jumps = new ArrayList<>();
        List<Long> pruned = chronicle.pruned();
        for (int lane = 0; lane < had.size(); lane++) {
            if (had.get(lane) < pruned.get(lane)) {
                jumps.add(Run.jumpTo(tracks.get(lane).proof().orElseThrow()));
                had.set(lane, Long.MAX_VALUE);
            }
        }
        new Search(context, chronicle, had, pages -> {
                    reply(Iterables.concat(runsOf(pages, had), jumps));
                    moveCursor(pages);
                })
                .startAt(cursor);
    }

    private void reply(Iterable<Run> runs) {
        host.withdraw((to, said) -> to == peer && said instanceof Reply);
        for (Run run : runs) {
            run.batches().forEach(batch -> context.send(peer, new Supplied(batch)));
            context.send(peer, new RunEnd(run.attestation()));
        }
        context.send(peer, new ReplyEnd());
    }

    private void moveCursor(List<Page> pages) {
        long before = cursor;
        cursor = pages.isEmpty() ? cursor : pages.get(pages.size() - 1).slot() + 1;
        if (cursor > before) {
            serveNext();
        } else {
            context.after(REPEAT_INTERVAL, this::serveNext);
        }
    }

    /** What the peer lacks of the pages. A lane's runs are joined, since each costs the peer a certificate's check. */
    private static List<Run> runsOf(List<Page> pages, List<Long> had) {
        List<Run> runs = new ArrayList<>();
        for (int lane = 0; lane < had.size(); lane++) {
            Parcel parcel = new Parcel();
            Attestation end = null;
            for (Page page : pages) {
                Run run = page.run();
                if (run.lane() == lane && run.attestation().number() > had.get(lane)) {
                    if (end != null && !parcel.hasRoomFor(run.batches())) {
                        runs.add(new Run(parcel.takeAfter(had.get(lane)), end));
                    }
                    run.batches().forEach(parcel::add);
                    end = run.attestation();
                }
            }
            if (end != null) {
                runs.add(new Run(parcel.takeAfter(had.get(lane)), end));
            }
        }
        // The votes to close go last, or the peer would close without what this party delivered before them.
        runs.sort(Comparator.comparing(run -> run.attestation().mark().isLast()));
        return runs;
    }
}
