package org.sintra.cli;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.sintra.cli.Load.LineId;
import org.sintra.cli.io.DeliveryLine;

/**
 * The one sequence that all processes of a test must print parts of. It keeps the name of each line and not its text,
 * so that it can follow gigabytes. Thread-safe.
 */
final class Ledger {
    private final Load load;
    private final List<LineId> sequence = new ArrayList<>();
    private final List<String> senderByProcess = new ArrayList<>();
    private final Multiset<Integer> linesByProcess = HashMultiset.create();
    private final Map<String, Integer> latestProcessBySender = new HashMap<>();

    Ledger(Load load) {
        this.load = load;
    }

    /** Gives a new process of the party its number. */
    synchronized int enrol(String sender) {
        senderByProcess.add(sender);
        return senderByProcess.size() - 1;
    }

    synchronized int size() {
        return sequence.size();
    }

    /** How many of the lines come from the processes that the same party ran before this one. */
    synchronized int linesBefore(int process) {
        return IntStream.range(0, process)
                .filter(earlier -> senderByProcess.get(earlier).equals(senderByProcess.get(process)))
                .map(linesByProcess::count)
                .sum();
    }

    /** Checks a line that some process printed: a known position must hold the same, and a new one a sender's next. */
    synchronized LineId check(DeliveryLine line) {
        LineId id = LineId.of(line.text());
        long position = line.position();
        checkState(
                line.text().equals(load.text(id)) && line.sender().equals(senderByProcess.get(id.process())),
                "position %s holds a line that was never sent",
                position);
        if (position == sequence.size()) {
            append(line.sender(), id);
        }
        LineId known = sequence.get(Math.toIntExact(position));
        checkState(id.equals(known), "position %s held %s, and now holds %s", position, known, id);
        return id;
    }

    private void append(String sender, LineId id) {
        checkState(
                id.number() == linesByProcess.count(id.process())
                        && id.process() >= latestProcessBySender.getOrDefault(sender, 0),
                "position %s holds %s, which is not the next line of %s",
                sequence.size(),
                id,
                sender);
        sequence.add(id);
        linesByProcess.add(id.process());
        latestProcessBySender.put(sender, id.process());
    }
}
