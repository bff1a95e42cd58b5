package org.sintra.testkit.internal.speed;

import java.time.Duration;

/**
 * What every party sends.
 *
 * @param rate each party's messages a second, or 0 to keep a whole window under way
 * @param uplinkBytesPerSecond what a party can send to all the others together
 */
public record Load(int size, double rate, Duration length, double uplinkBytesPerSecond) {}
