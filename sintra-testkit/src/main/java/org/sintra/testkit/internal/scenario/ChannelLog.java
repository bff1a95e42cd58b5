package org.sintra.testkit.internal.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** The one sequence that a channel's honest nodes must all deliver, built up from their deliveries and checked. */
public final class ChannelLog {
    private record Entry(int sender, long sequence, Bytes payload) {}

    private final World world;
    private final Map<Long, Entry> byPosition = new HashMap<>();
    private final Map<Integer, List<Bytes>> sentByHonest = new HashMap<>();
    private final long[] deliveredOf;
    private final long[] reportedOrderedOf;
    private final long[] reachedBy;

    /** A node that has restarted may deliver a position before it has read back the one before. */
    private long unbrokenEnd;

    private boolean hasHonestCloseVote;

    ChannelLog(World world) {
        this.world = world;
        this.deliveredOf = new long[world.parties()];
        this.reportedOrderedOf = new long[world.parties()];
        this.reachedBy = new long[world.parties()];
    }

    /** How many messages have been delivered anywhere. */
    public long size() {
        return byPosition.size();
    }

    public long undeliveredOf(int party) {
        return sentBy(party).size() - deliveredOf[party];
    }

    boolean hasHonestCloseVote() {
        return hasHonestCloseVote;
    }

    void onCloseVote(SimulatedNode node) {
        hasHonestCloseVote |= node.isHonest();
    }

    void onSent(SimulatedNode node, Bytes payload) {
        if (node.isHonest()) {
            sentBy(node.party()).add(payload);
        }
    }

    /** The node has told its application that the channel has come this far. Only a lost disk may take that back. */
    void onReached(SimulatedNode node, long end) {
        Violation.unless(
                !node.isHonest() || node.hasLostDisk() || end >= reachedBy[node.party()],
                "durability: %s goes back from position %s to %s",
                node,
                reachedBy[node.party()],
                end);
        reachedBy[node.party()] = end;
    }

    void onReportedOrdered(SimulatedNode node, long count) {
        reportedOrderedOf[node.party()] = Math.max(reportedOrderedOf[node.party()], count);
    }

    /** The node says that so many of its messages have survived. The rest must never appear. */
    void onResumed(SimulatedNode node, long kept) {
        List<Bytes> sent = sentBy(node.party());
        long certain = Math.max(deliveredOf[node.party()], reportedOrderedOf[node.party()]);
        Violation.unless(
                certain <= kept && kept <= sent.size(),
                "durability: %s goes on from message %s, having sent %s of which %s are ordered",
                node,
                kept,
                sent.size(),
                certain);
        sent.subList((int) kept, sent.size()).clear();
    }

    void onDelivered(SimulatedNode node, OrderedBatch ordered) {
        Iterator<Bytes> messages = ordered.messages().orElseThrow().iterator();
        for (int offset = 0; messages.hasNext(); offset++) {
            long position = ordered.position() + offset;
            Entry entry = new Entry(ordered.batch().lane(), ordered.sequence() + offset, messages.next());
            Entry known = byPosition.computeIfAbsent(position, unused -> entry);
            Violation.unless(
                    known.equals(entry),
                    "total order: %s delivers %s at %s, where there was %s",
                    node,
                    entry,
                    position,
                    known);
        }
        for (Entry next = byPosition.get(unbrokenEnd); next != null; next = byPosition.get(++unbrokenEnd)) {
            checkNext(next);
        }
    }

    void checkComplete(SimulatedNode node) {
        Violation.unless(unbrokenEnd == size(), "total order: nobody has delivered position %s", unbrokenEnd);
        Violation.unless(
                reportedOrderedOf[node.party()] == deliveredOf[node.party()],
                "durability: %s was told that %s of its messages are ordered, and %s are",
                node,
                reportedOrderedOf[node.party()],
                deliveredOf[node.party()]);
    }

    private void checkNext(Entry entry) {
        int sender = entry.sender();
        Violation.unless(
                entry.sequence() == deliveredOf[sender],
                "sender's order: %s comes after %s of that sender's messages",
                entry,
                deliveredOf[sender]);
        if (world.nodes().get(sender).isHonest()) {
            Violation.unless(
                    undeliveredOf(sender) > 0
                            && sentBy(sender).get((int) entry.sequence()).equals(entry.payload()),
                    "integrity: %s is delivered, which its sender did not send under that number",
                    entry);
        }
        deliveredOf[sender]++;
    }

    private List<Bytes> sentBy(int party) {
        return sentByHonest.computeIfAbsent(party, unused -> new ArrayList<>());
    }
}
