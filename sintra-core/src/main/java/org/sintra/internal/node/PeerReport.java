package org.sintra.internal.node;

import java.util.Optional;

/** What a node knows of one peer at one moment. */
public record PeerReport(int index, boolean isLinked, Optional<String> problem, long faults) {}
