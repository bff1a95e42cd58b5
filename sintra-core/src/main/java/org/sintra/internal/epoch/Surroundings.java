package org.sintra.internal.epoch;

import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.net.Network;
import org.sintra.internal.runtime.Observer;
import org.sintra.internal.runtime.Scheduler;
import org.sintra.internal.wire.Bytes;

/** What a {@link Party} runs in: a real node, or the simulator. */
public interface Surroundings {
    /** The protocol thread and those beside it. */
    Scheduler scheduler();

    Network network();

    /** Hears of faults, events and crashes, on the protocol thread. */
    Observer observer();

    /** Runs a task on the keeper's thread, later. Any thread may call this. If the task throws, the node stops. */
    void onKeeper(Duration delay, Runnable task);

    /** Since 1970. */
    long nowMillis();

    Seed newSeed();

    /** Sends a request to a party's port. The reply, or nothing, comes on any thread. */
    void call(HostAndPort address, Bytes request, Consumer<Optional<Bytes>> then);

    /** On the protocol thread: drops all links, and unless the party has left, makes this epoch's for the listener. */
    void relink(Membership member, Network.Listener listener);

    /** On the keeper's thread: the latest epoch that the party knows of has changed. */
    void onFollowed(PublicGroup latest);

    /** Something that the operator should know, as a sentence. */
    void warn(String what);
}
