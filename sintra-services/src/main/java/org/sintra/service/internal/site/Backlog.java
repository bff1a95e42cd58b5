package org.sintra.service.internal.site;

import com.google.common.collect.AbstractIterator;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.site.Body.Slot;
import org.sintra.service.internal.snapshot.Records;

/** The updates that await their execution: a site's own, and while it leads those of the others. Each site's are executed in the order of their numbers, once each. */
final class Backlog {
    private final int self;
    private final List<NavigableMap<Long, Update>> queues = new ArrayList<>();

    /** For each site, the number of its next update to execute, and to propose. */
    private final long[] executed;

    private final long[] proposed;

    Backlog(int sites, int self) {
        this.self = self;
        this.executed = new long[sites];
        this.proposed = new long[sites];
        while (queues.size() < sites) {
            queues.add(new TreeMap<>());
        }
    }

    NavigableMap<Long, Update> own() {
        return queues.get(self);
    }

    void addOwn(Bytes payload) {
        add(new Update(self, executed[self] + own().size(), payload));
    }

    void add(Update update) {
        if (update.sequence() >= executed[update.site()]) {
            queues.get(update.site()).put(update.sequence(), update);
        }
    }

    /** Returns false if it is not its site's next. That site forwards again what is missing. */
    boolean execute(Update update) {
        boolean isNext = update.sequence() == executed[update.site()];
        if (isNext) {
            queues.get(update.site()).remove(executed[update.site()]++);
        }
        return isNext;
    }

    void dropOthers() {
        IntStream.range(0, queues.size())
                .filter(site -> site != self)
                .forEach(site -> queues.get(site).clear());
    }

    /** The site begins to lead, with these slots open. */
    void lead(List<Slot> inherited) {
        System.arraycopy(executed, 0, proposed, 0, executed.length);
        inherited.forEach(slot -> onProposed(slot.batch()));
    }

    /** Takes from the sites in turns, beginning with another for each slot. */
    Optional<Batch> nextProposal(long slot, int maxBytes) {
        Deque<Iterator<Update>> turns = IntStream.range(0, queues.size())
                .map(turn -> (int) ((slot + turn) % queues.size()))
                .filter(site -> queues.get(site).containsKey(proposed[site]))
                .mapToObj(site ->
                        queues.get(site).tailMap(proposed[site]).values().iterator())
                .collect(Collectors.toCollection(ArrayDeque::new));
        Optional<Batch> batch = Batch.fill(
                new AbstractIterator<>() {
                    @Override
                    protected @Nullable Update computeNext() {
                        Iterator<Update> turn = turns.poll();
                        if (turn == null) {
                            return endOfData();
                        }
                        Update next = turn.next();
                        if (turn.hasNext()) {
                            turns.add(turn);
                        }
                        return next;
                    }
                },
                maxBytes);
        batch.ifPresent(this::onProposed);
        return batch;
    }

    /** This much is the same at every site, and so goes into the snapshots that they exchange. */
    void writeShared(OutputStream out) throws IOException {
        writeNumbers(out, executed);
    }

    void readShared(InputStream in) throws IOException {
        readNumbers(in, executed);
        IntStream.range(0, queues.size())
                .forEach(site -> queues.get(site).headMap(executed[site]).clear());
    }

    void write(OutputStream out) throws IOException {
        writeShared(out);
        writeNumbers(out, proposed);
        Records.writeAll(
                out, queues.stream().flatMap(queue -> queue.values().stream()).toList(), Update::write);
    }

    void read(InputStream in) throws IOException {
        queues.forEach(Map::clear);
        readShared(in);
        readNumbers(in, proposed);
        Records.readAll(in, each -> Update.read(each, queues.size())).forEach(this::add);
    }

    private void onProposed(Batch batch) {
        batch.updates.forEach(
                update -> proposed[update.site()] += update.sequence() == proposed[update.site()] ? 1 : 0);
    }

    private static void writeNumbers(OutputStream out, long[] numbers) throws IOException {
        Records.write(out, new Encoder().list(Longs.asList(numbers), (number, each) -> each.number(number)));
    }

    private static void readNumbers(InputStream in, long[] numbers) throws IOException {
        Collections.copy(
                Longs.asList(numbers),
                Records.read(in, each -> each.list(numbers.length, numbers.length, Decoder::number)));
    }
}
