package org.sintra.testkit.internal.disk;

import java.util.Random;

/** A file or a folder, whatever its name. */
sealed interface Inode permits SimulatedFile, SimulatedFolder {
    long usedBytes();

    /** Falls back to what was synced, and a random part of the rest. */
    void crash(Random random);
}
