package org.sintra.testkit.internal.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.sintra.channel.internal.fifo.Mark;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** What the honest nodes of a reliable or consistent channel deliver: one sequence for each sender, each node in its own mix. */
final class FifoLog implements Witness {
    private record Name(int sender, long sequence) {}

    /** What one party has delivered since it last lost its disk. */
    private static final class View {
        final Map<Long, Name> byPosition = new HashMap<>();
        final Map<Integer, NavigableMap<Long, Long>> sequencesByPosition = new HashMap<>();
        long end;

        NavigableMap<Long, Long> sequencesOf(int sender) {
            return sequencesByPosition.computeIfAbsent(sender, unused -> new TreeMap<>());
        }
    }

    private final World world;
    private final Map<Name, Bytes> payloads = new HashMap<>();
    private final Map<Integer, List<Bytes>> sentByHonest = new HashMap<>();
    private final Map<Integer, View> views = new HashMap<>();
    private final long[] reportedDurableOf;

    /** For each party and sender, the most messages that the party has ever had delivered or jumped over. */
    private final long[][] passed;

    private PartySet honestVoters = PartySet.EMPTY;

    FifoLog(World world) {
        this.world = world;
        this.reportedDurableOf = new long[world.parties()];
        this.passed = new long[world.parties()][world.parties()];
    }

    long sentCountOf(int party) {
        return sentBy(party).size();
    }

    long reportedDurableOf(int party) {
        return reportedDurableOf[party];
    }

    /** How many of the sender's messages the node has handed over. */
    long deliveredCount(SimulatedNode node, int sender) {
        return viewOf(node).sequencesOf(sender).size();
    }

    /** Positions begin anew. */
    void onDiskLost(SimulatedNode node) {
        views.remove(node.party());
    }

    /** An honest node has come to this mark. */
    void onPassed(SimulatedNode node, Mark mark) {
        int sender = mark.lane();
        passed[node.party()][sender] = Math.max(passed[node.party()][sender], mark.count());
        Violation.unless(
                !mark.isLast() || !isHonest(sender) || honestVoters.contains(sender),
                "closing: %s counts a vote that party %s never cast",
                node,
                sender);
    }

    @Override
    public void onSent(SimulatedNode node, Bytes payload) {
        if (node.isHonest()) {
            sentBy(node.party()).add(payload);
        }
    }

    @Override
    public void onCloseVote(SimulatedNode node) {
        honestVoters = node.isHonest() ? honestVoters.with(node.party()) : honestVoters;
    }

    @Override
    public void onResumed(SimulatedNode node, long kept) {
        List<Bytes> sent = sentBy(node.party());
        Violation.unless(
                reportedDurableOf(node.party()) <= kept
                        && kept <= sent.size()
                        && !payloads.containsKey(new Name(node.party(), kept)),
                "durability: %s goes on from message %s, having sent %s",
                node,
                kept,
                sent.size());
        sent.subList((int) kept, sent.size()).clear();
    }

    @Override
    public void onReached(SimulatedNode node, long end) {
        if (node.isHonest()) {
            View view = viewOf(node);
            Violation.unless(end >= view.end, "durability: %s goes back from position %s to %s", node, view.end, end);
            view.end = end;
        }
    }

    @Override
    public void onReportedOrdered(SimulatedNode node, long count) {
        if (node.isHonest()) {
            long mayHaveIt = IntStream.range(0, world.parties())
                    .filter(party -> !isHonest(party) || passed[party][node.party()] >= count)
                    .count();
            Violation.unless(
                    mayHaveIt >= world.quorums().allButFaulty(),
                    "durability: %s is told that %s messages are durable, which at most %s parties have",
                    node,
                    count,
                    mayHaveIt);
            reportedDurableOf[node.party()] = Math.max(reportedDurableOf[node.party()], count);
        }
    }

    @Override
    public void onDelivered(SimulatedNode node, OrderedBatch ordered) {
        Iterator<Bytes> messages = ordered.messages()
                .orElseThrow(() -> new Violation("integrity: " + node + " delivers a ciphertext"))
                .iterator();
        for (int offset = 0; messages.hasNext(); offset++) {
            Name name = new Name(ordered.batch().lane(), ordered.sequence() + offset);
            checkPayload(node, name, messages.next());
            checkPlace(node, name, ordered.position() + offset);
        }
    }

    private void checkPayload(SimulatedNode node, Name name, Bytes payload) {
        Bytes known = payloads.computeIfAbsent(name, unused -> payload);
        Violation.unless(
                known.equals(payload), "consistency: %s delivers %s as %s, which was %s", node, payload, name, known);
        List<Bytes> sent = sentBy(name.sender());
        Violation.unless(
                !isHonest(name.sender())
                        || (name.sequence() < sent.size()
                                && sent.get((int) name.sequence()).equals(payload)),
                "integrity: %s is delivered, which its sender did not send under that number",
                name);
    }

    private void checkPlace(SimulatedNode node, Name name, long position) {
        View view = viewOf(node);
        Name known = view.byPosition.computeIfAbsent(position, unused -> name);
        Violation.unless(
                known.equals(name), "durability: %s delivers %s at %s, where it had %s", node, name, position, known);
        NavigableMap<Long, Long> sequences = view.sequencesOf(name.sender());
        sequences.put(position, name.sequence());
        Map.Entry<Long, Long> before = sequences.lowerEntry(position);
        Map.Entry<Long, Long> after = sequences.higherEntry(position);
        Violation.unless(
                (before == null || before.getValue() < name.sequence())
                        && (after == null || after.getValue() > name.sequence()),
                "sender's order: %s delivers %s out of turn, at %s",
                node,
                name,
                position);
    }

    private boolean isHonest(int party) {
        return world.nodes().get(party).isHonest();
    }

    private View viewOf(SimulatedNode node) {
        return views.computeIfAbsent(node.party(), unused -> new View());
    }

    private List<Bytes> sentBy(int party) {
        return sentByHonest.computeIfAbsent(party, unused -> new ArrayList<>());
    }
}
