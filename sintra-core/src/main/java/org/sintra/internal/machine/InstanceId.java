package org.sintra.internal.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * Names a protocol instance within a group.
 *
 * @param sender a broadcast's sender, or {@link #NO_SENDER}
 */
public record InstanceId(String name, int sender) implements Comparable<InstanceId> {
    public static final int NO_SENDER = -1;

    /** In place of a sender, for the agreements that the node runs by itself. No application can name one of those. */
    private static final int RESERVED = Limits.MAX_PARTIES;

    public InstanceId {
        problemWith(name).ifPresent(problem -> {
            throw new IllegalArgumentException(problem);
        });
    }

    public InstanceId(String name) {
        this(name, NO_SENDER);
    }

    public static InstanceId read(Decoder in, int parties) throws MalformedException {
        String name = in.text(Limits.MAX_ID_BYTES);
        if (name.isEmpty()) {
            throw new MalformedException("a protocol id is empty");
        }
        int sender = in.number(RESERVED + 1) - 1;
        if (sender >= parties && sender != RESERVED) {
            throw new MalformedException("there is no party " + sender);
        }
        return new InstanceId(name, sender);
    }

    public static InstanceId reserved(String name) {
        return new InstanceId(name, RESERVED);
    }

    public boolean isReserved() {
        return sender == RESERVED;
    }

    /** Why this text cannot be an id, if it cannot. */
    public static Optional<String> problemWith(String name) {
        byte[] encoded = name.getBytes(UTF_8);
        if (encoded.length == 0 || encoded.length > Limits.MAX_ID_BYTES) {
            return Optional.of("a protocol id has 1 to " + Limits.MAX_ID_BYTES + " bytes, not " + encoded.length);
        }
        return new String(encoded, UTF_8).equals(name)
                ? Optional.empty()
                : Optional.of("a protocol id must not hold half a surrogate pair");
    }

    public Encoder write(Encoder out) {
        return out.text(name).number(sender + 1L);
    }

    /** The id as the paper writes it. Different ids can look alike this way, so nothing is keyed by it. */
    public String pid() {
        return sender == NO_SENDER || isReserved() ? name : name + "." + sender;
    }

    public Scope scope(InstanceKind kind) {
        return new Scope(write(new Encoder()).choice(kind).toBytes());
    }

    /** Keeps a hash map fast when a peer picks ids whose hash codes collide. */
    @Override
    public int compareTo(InstanceId other) {
        int byName = name.compareTo(other.name);
        return byName != 0 ? byName : Integer.compare(sender, other.sender);
    }

    @Override
    public String toString() {
        return Printable.quoted(pid());
    }
}
