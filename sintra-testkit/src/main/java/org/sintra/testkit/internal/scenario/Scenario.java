package org.sintra.testkit.internal.scenario;

import org.sintra.internal.machine.Message;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;

/** One protocol instance, run by every node. It checks safety as things happen, and progress at the end. */
public interface Scenario {
    /** Plans what the node's application will do. A Byzantine node may get inputs that an honest one would not. */
    void start(SimulatedNode node);

    /** Checks, once the world is at rest, that all that was promised has happened. */
    void finish();

    /** A time within the opening part of a run, in microseconds. */
    static long soon(World world) {
        return world.random().nextInt(4) == 0 ? world.random().nextLong(200 * Timeline.MILLISECOND) : 0;
    }

    /** Distinct bytes that start with the text. A few are large enough to travel as bulk data. */
    static Bytes payload(World world, String text) {
        int padding = world.random().nextInt(8) == 0 ? Message.SMALL_PAYLOAD_BYTES : 0;
        return Bytes.utf8(text + " ".repeat(padding));
    }
}
