package org.sintra.testkit.internal.speed;

/**
 * What a run came to. Throughput and latency are those of the first n−t parties' messages, since only the others are ever faulty.
 *
 * @param messagesPerSecond from the start until the last of them was delivered
 * @param bytesPerMessage of all packets, for each message that any party sent
 * @param checksPerMessage likewise, the signatures that all parties verified
 */
public record Speed(
        double messagesPerSecond, double meanLatencyMillis, double bytesPerMessage, double checksPerMessage) {}
