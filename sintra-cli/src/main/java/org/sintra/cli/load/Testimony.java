package org.sintra.cli.load;

import java.util.List;
import java.util.Map;

/**
 * The line that a worker prints after a trial. Its checksums cover the earlier trials too.
 *
 * @param sent the checksum of all that each of its senders has sent
 * @param delivered the same of what its party has delivered, by sender, and then one of the order of the senders
 * @param residentBytes the most memory that the process has had, or 0 if the system does not tell
 */
public record Testimony(
        Map<Integer, Long> sent, List<Long> delivered, Reading reading, long liveHeapBytes, long residentBytes) {}
