package org.sintra.internal.epoch;

import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.runtime.Continuity;
import org.sintra.internal.runtime.Survey;
import org.sintra.internal.wire.Bytes;

/** All that a {@link Keeper} can do beside using its vault. No call comes back into the keeper before it returns. */
interface KeeperHost {
    /** Since 1970. */
    long nowMillis();

    Seed newSeed();

    void after(Duration delay, Runnable action);

    /** Sends a request to a party's port, and comes back with the reply, or with none if that fails. */
    void call(HostAndPort address, Bytes request, Consumer<Optional<Bytes>> then);

    /** Joins the agreement that ends a stage in this epoch. The result takes the party's proposal. The test must be pure. */
    Consumer<Bytes> agree(Stage stage, Predicate<Bytes> test, Consumer<Bytes> then);

    /** Tells which of the present parties this one is linked to. */
    void linked(Consumer<PartySet> then);

    /** As {@link Continuity#drain}. */
    void drain(Consumer<Boolean> then);

    /** As {@link Continuity#survey}. */
    void survey(Consumer<Survey> then);

    /** As {@link Continuity#thaw}. */
    void thaw();

    /** As {@link Continuity#windDown}. */
    void windDown(Map<ChannelId, List<Bytes>> evidence, Consumer<Continuity.End> listener);

    /** The party has new keys, or has left. They are on disk. */
    void moveTo(Membership member);

    /** The latest epoch that the party knows of has changed. */
    void onFollowed(PublicGroup latest);

    void fault(int party, String what);

    /** Something that the operator should know, as a sentence. */
    void warn(String what);
}
