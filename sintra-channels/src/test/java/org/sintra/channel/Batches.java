package org.sintra.channel;

import java.security.SecureRandom;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.wire.Bytes;

/** Ordered batches for the reader's side, in which each message is the lowest byte of its position. */
final class Batches {
    private static final Keyring KEYRING = Dealer.deal(GroupSpec.loopback("test", List.of(1)), new SecureRandom())
            .get(0)
            .keyring();
    private static final Scope SCOPE = new InstanceId("test").scope(InstanceKind.ATOMIC_CHANNEL);

    /** What a batch of two messages counts against the retention. */
    static final int PAIR_WEIGHT = at(0, 2).batch().weight();

    private Batches() {}

    static OrderedBatch at(long position, int count) {
        List<Bytes> messages = LongStream.range(position, position + count)
                .mapToObj(each -> Bytes.wrap(new byte[] {(byte) each}))
                .toList();
        Tip origin = Tip.origin(KEYRING.verifier(), SCOPE, 0);
        return new OrderedBatch(0, position, 100 + position, Batch.sign(KEYRING, SCOPE, origin, messages, false));
    }

    /** Batches of two messages for the positions from {@code from} up to {@code to}. */
    static List<OrderedBatch> pairs(int from, int to) {
        return IntStream.iterate(from, each -> each < to, each -> each + 2)
                .mapToObj(each -> at(each, 2))
                .toList();
    }
}
