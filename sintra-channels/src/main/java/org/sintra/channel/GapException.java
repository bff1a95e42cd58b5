package org.sintra.channel;

/**
 * The message that the reader wants is no longer kept. A channel never skips messages unasked: to go on without them,
 * call {@link Channel#seek} with {@link #nextAvailable()}.
 */
public final class GapException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    /** The first position of the gap. */
    private final long position;
    /** The first position after it. */
    private final long nextAvailable;

    GapException(long position, long nextAvailable) {
        super("the messages at positions " + position + " to " + (nextAvailable - 1) + " are no longer kept");
        this.position = position;
        this.nextAvailable = nextAvailable;
    }

    /** The position that the reader wanted. */
    public long position() {
        return position;
    }

    /** The first position after the gap. */
    public long nextAvailable() {
        return nextAvailable;
    }
}
