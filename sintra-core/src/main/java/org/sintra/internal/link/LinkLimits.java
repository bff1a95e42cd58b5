package org.sintra.internal.link;

import java.time.Duration;

/** Every bound and timing of the links. Times run on the event loop's ticker, so a test can drive them. */
final class LinkLimits {
    /** The wait before a second call: short, since parties often start together. */
    static final Duration FIRST_RETRY = Duration.ofMillis(25);

    /** The longest wait between calls, and so about the longest that a running peer stays unlinked. */
    static final Duration LONGEST_RETRY = Duration.ofSeconds(1);

    /** Only a connection that lasted this long resets the back-off, so one that drops at once cannot spin. */
    static final Duration STABLE_AFTER = Duration.ofSeconds(2);

    /** For each address of a name. It allows one lost SYN; later ones come too rarely to be worth the wait. */
    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);

    /** For a round trip and a half, with lost segments and a JVM that has just started. */
    static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(8);

    /** Callers that have proved nothing: four times the largest group, yet few of a process's file descriptors. */
    static final int LOBBY_SEATS = 256;

    /** So that a flood needs many turns of the loop to fill the lobby, and a real hello is read before then. */
    static final int ACCEPTS_PER_TURN = 8;

    /** Calls that the kernel holds for us. The JDK's 50 are too few for the largest group. */
    static final int ACCEPT_BACKLOG = 1024;

    /** After accepting has failed, as it does when descriptors run out, and would again at once. */
    static final Duration ACCEPT_PAUSE = Duration.ofSeconds(1);

    /** What a refused caller may still send: the rest of a longer hello of another version. */
    static final int BYTES_AFTER_REFUSAL = 1 << 10;

    /** Between keep-alives, and between measures of the round trip. */
    static final Duration TICK = Duration.ofMillis(250);

    /** Eight seconds, which outlast several TCP retransmissions. A pause of this process costs only one tick. */
    static final int PATIENCE_TICKS = 32;

    /** So much data stands in for a keep-alive that may be stuck behind it. The slowest link moves 512 bytes/s. */
    static final int PROGRESS_BYTES = 4 << 10;

    /** More than a queue and the socket buffers hold, so no keep-alive can be stuck behind this much. */
    static final int MAX_BACKLOG_BYTES = 64 << 20;

    /** A link with more than this queued is not writable. It covers the time until the loop's next turn. */
    static final int HIGH_WATER_BYTES = 1 << 20;

    /** The link is writable again below this, early enough that the socket does not run dry. */
    static final int LOW_WATER_BYTES = HIGH_WATER_BYTES / 2;

    /** A sender that ignores the high water mark loses the connection here, and not the heap. */
    static final int MAX_QUEUED_BYTES = 32 << 20;

    /** One read from a socket. */
    static final int MAX_READ_BYTES = 128 << 10;

    /** After these the loop turns to the other sockets and its tasks. */
    static final int READS_PER_TURN = 2;

    /** How long closing waits for peers to take what is queued. A dead peer delays a shutdown by this much. */
    static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);

    /** How long a refused call explains a missing link. A party that is still there calls again well before. */
    static final Duration REFUSAL_MEMORY = Duration.ofSeconds(5);

    /** A peer that cannot be called for so long gets a warning. A restart or a reboot takes less. */
    static final Duration LONG_ABSENCE = Duration.ofMinutes(5);

    /** Between warnings of one kind about one party, and about all strangers together. */
    static final Duration WARNING_INTERVAL = Duration.ofMinutes(1);

    private LinkLimits() {}
}
