package org.sintra.testkit.internal.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.sintra.channel.internal.lane.Messages;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** The one sequence that a channel's honest nodes must all deliver, built up from their deliveries and checked. */
public final class ChannelLog implements Witness {
    /** The payload is empty at a position that was skipped. */
    private record Entry(int sender, long sequence, Optional<Bytes> payload) {}

    private final World world;
    private final Map<Long, Entry> byPosition = new HashMap<>();
    private final Map<Integer, List<Bytes>> sentByHonest = new HashMap<>();
    private final long[] deliveredOf;
    private final long[] reportedOrderedOf;
    private final long[] reachedBy;

    /** A node that has restarted may deliver a position before it has read back the one before. */
    private long unbrokenEnd;

    /** For each message of an outsider, how many of their ciphertexts had been delivered before its latest delivery. */
    private final Map<Bytes, Long> outsiders = new HashMap<>();

    private final Set<Bytes> encryptedByOutsiders = new HashSet<>();
    private final Set<Long> outsidersPositions = new HashSet<>();
    private long outsidersCount;
    private long honestEnd;
    private boolean allowsSkips;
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
        return unseenOf(party, sentBy(party).size());
    }

    /** On a secure channel, repeats and ciphertexts that do not open use up sequence numbers. */
    void allowSkips() {
        allowsSkips = true;
    }

    void onEncryptedByOutsider(Bytes message) {
        encryptedByOutsiders.add(message);
    }

    boolean hasHonestCloseVote() {
        return hasHonestCloseVote;
    }

    @Override
    public void onCloseVote(SimulatedNode node) {
        hasHonestCloseVote |= node.isHonest();
    }

    @Override
    public void onSent(SimulatedNode node, Bytes payload) {
        if (node.isHonest()) {
            sentBy(node.party()).add(payload);
        }
    }

    @Override
    public void onReached(SimulatedNode node, long end) {
        Violation.unless(
                !node.isHonest() || node.hasLostDisk() || end >= reachedBy[node.party()],
                "durability: %s goes back from position %s to %s",
                node,
                reachedBy[node.party()],
                end);
        reachedBy[node.party()] = end;
        honestEnd = node.isHonest() ? Math.max(honestEnd, end) : honestEnd;
    }

    @Override
    public void onReportedOrdered(SimulatedNode node, long count) {
        reportedOrderedOf[node.party()] = Math.max(reportedOrderedOf[node.party()], count);
    }

    @Override
    public void onResumed(SimulatedNode node, long kept) {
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

    @Override
    public void onDelivered(SimulatedNode node, OrderedBatch ordered) {
        Optional<Iterator<Bytes>> messages = ordered.messages().map(Messages::iterator);
        if (ordered.batch().isOutsiders()) {
            outsidersPositions.add(ordered.position());
        }
        for (int offset = 0; offset < ordered.batch().messageCount(); offset++) {
            long position = ordered.position() + offset;
            Entry entry = new Entry(ordered.batch().lane(), ordered.sequence() + offset, messages.map(Iterator::next));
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
            if (outsidersPositions.contains(unbrokenEnd)) {
                checkNotRepeated(next);
            }
        }
    }

    /** It releases no shares for what it skips, so an honest party must have got there before. */
    @Override
    public void onGap(SimulatedNode node, long end) {
        Violation.unless(
                !node.isHonest() || end <= honestEnd,
                "progress: %s skips to position %s, while no honest party has delivered beyond %s",
                node,
                end,
                honestEnd);
    }

    void checkComplete(SimulatedNode node) {
        Violation.unless(unbrokenEnd == size(), "total order: nobody has delivered position %s", unbrokenEnd);
        Violation.unless(
                reportedOrderedOf[node.party()] >= deliveredOf[node.party()]
                        && unseenOf(node.party(), reportedOrderedOf[node.party()]) == 0,
                "durability: %s was told that %s of its messages are ordered, and %s are",
                node,
                reportedOrderedOf[node.party()],
                deliveredOf[node.party()]);
    }

    private void checkNext(Entry entry) {
        int sender = entry.sender();
        boolean isHonest = world.nodes().get(sender).isHonest();
        Violation.unless(
                entry.sequence() == deliveredOf[sender]
                        || (allowsSkips
                                && entry.sequence() > deliveredOf[sender]
                                && (!isHonest || unseenOf(sender, entry.sequence()) == 0)),
                "sender's order: %s comes after %s of that sender's messages",
                entry,
                deliveredOf[sender]);
        if (isHonest) {
            Violation.unless(
                    entry.sequence() < sentBy(sender).size()
                            && Optional.of(sentBy(sender).get((int) entry.sequence()))
                                    .equals(entry.payload()),
                    "integrity: %s is delivered, which its sender did not send under that number",
                    entry);
        }
        deliveredOf[sender] = entry.sequence() + 1;
    }

    private void checkNotRepeated(Entry entry) {
        entry.payload().filter(encryptedByOutsiders::contains).ifPresent(message -> {
            Long before = outsiders.put(message, outsidersCount);
            Violation.unless(
                    before == null || outsidersCount - before > ChannelScenario.REMEMBERED_CIPHERTEXTS,
                    "integrity: %s is an outsider's message that has just been delivered",
                    entry);
        });
        outsidersCount++;
    }

    /** How many of an honest party's messages below a number have been delivered neither as its own nor as another's. */
    private long unseenOf(int party, long end) {
        List<Bytes> sent = sentBy(party);
        return LongStream.range(deliveredOf[party], end)
                .filter(sequence -> sequence >= sent.size() || !outsiders.containsKey(sent.get((int) sequence)))
                .count();
    }

    private List<Bytes> sentBy(int party) {
        return sentByHonest.computeIfAbsent(party, unused -> new ArrayList<>());
    }
}
