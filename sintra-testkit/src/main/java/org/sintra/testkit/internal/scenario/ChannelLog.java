package org.sintra.testkit.internal.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.sintra.channel.internal.atomic.OrderedBatch;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** The one sequence that a channel's honest nodes must all deliver, built up from their deliveries and checked. */
public final class ChannelLog {
    private record Entry(int sender, long sequence, Bytes payload) {}

    private final World world;
    private final NavigableMap<Long, Entry> byPosition = new TreeMap<>();
    private final Map<Integer, List<Bytes>> sentByHonest = new HashMap<>();
    private final long[] deliveredOf;

    ChannelLog(World world) {
        this.world = world;
        this.deliveredOf = new long[world.parties()];
    }

    /** How many messages have been delivered anywhere. */
    public long size() {
        return byPosition.size();
    }

    public long undeliveredOf(int party) {
        return sentBy(party).size() - deliveredOf[party];
    }

    long deliveredOf(int party) {
        return deliveredOf[party];
    }

    void onSent(SimulatedNode node, Bytes payload) {
        if (node.isHonest()) {
            sentBy(node.party()).add(payload);
        }
    }

    void onDelivered(SimulatedNode node, OrderedBatch ordered) {
        Iterator<Bytes> messages = ordered.batch().messages();
        for (int offset = 0; messages.hasNext(); offset++) {
            long position = ordered.position() + offset;
            Entry entry = new Entry(ordered.batch().lane(), ordered.sequence() + offset, messages.next());
            Entry known = byPosition.get(position);
            if (known == null) {
                append(node, position, entry);
            } else {
                Violation.unless(
                        known.equals(entry),
                        "total order: %s delivers %s at %s, where others have %s",
                        node,
                        entry,
                        position,
                        known);
            }
        }
    }

    /** A node jumps only past slots that an honest one has delivered, so the first to deliver a position leaves no gap. */
    private void append(SimulatedNode node, long position, Entry entry) {
        Violation.unless(
                position == size(),
                "total order: %s delivers position %s, but nobody has delivered %s",
                node,
                position,
                size());
        int sender = entry.sender();
        Violation.unless(
                entry.sequence() == deliveredOf[sender],
                "sender's order: %s delivers %s after %s of that sender's messages",
                node,
                entry,
                deliveredOf[sender]);
        if (world.nodes().get(sender).isHonest()) {
            Violation.unless(
                    undeliveredOf(sender) > 0
                            && sentBy(sender).get((int) entry.sequence()).equals(entry.payload()),
                    "integrity: %s delivers %s, which its sender did not send under that number",
                    node,
                    entry);
        }
        deliveredOf[sender]++;
        byPosition.put(position, entry);
    }

    private List<Bytes> sentBy(int party) {
        return sentByHonest.computeIfAbsent(party, unused -> new ArrayList<>());
    }
}
