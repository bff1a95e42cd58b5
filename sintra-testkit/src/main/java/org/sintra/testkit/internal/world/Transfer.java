package org.sintra.testkit.internal.world;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;
import org.sintra.internal.wire.Traffic;

/** A packet on its way. Links need not be encrypted, so a schedule may read it. */
public final class Transfer {
    private final SimulatedNode from;
    private final SimulatedNode to;
    private final Traffic traffic;
    private final Bytes packet;
    private final Supplier<Optional<Contents>> contents = Suppliers.memoize(this::decode);

    private final Supplier<Optional<SeenVote>> vote =
            Suppliers.memoize(() -> contents().flatMap(SeenVote::in));

    Transfer(SimulatedNode from, SimulatedNode to, Traffic traffic, Bytes packet) {
        this.from = from;
        this.to = to;
        this.traffic = traffic;
        this.packet = packet;
    }

    public SimulatedNode from() {
        return from;
    }

    public SimulatedNode to() {
        return to;
    }

    public Traffic traffic() {
        return traffic;
    }

    public Bytes packet() {
        return packet;
    }

    /** A Byzantine sender divides its packet anywhere. The place follows from the bytes, so that it uses up no randomness. */
    Parts parts() {
        if (from.isHonest()) {
            return Parts.of(packet);
        }
        byte[] whole = packet.unwrap();
        int cut = Math.floorMod(Arrays.hashCode(whole), whole.length + 1);
        return new Parts(
                Bytes.wrap(Arrays.copyOf(whole, cut)), Bytes.wrap(Arrays.copyOfRange(whole, cut, whole.length)));
    }

    /** Empty if the packet is malformed. */
    public Optional<Contents> contents() {
        return contents.get();
    }

    /** The message of a binary agreement that it carries, if any. */
    public Optional<SeenVote> vote() {
        return vote.get();
    }

    @Override
    public String toString() {
        return from + " -> " + to + " " + contents().map(Contents::toString).orElse("malformed " + packet);
    }

    private Optional<Contents> decode() {
        try {
            return Optional.of(Contents.decode(packet, from.world().parties()));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }
}
