package org.sintra.internal.node;

import java.util.List;
import org.sintra.internal.keys.Membership;

/** A node's place in its group, and its peers there, at one moment. */
public record Outlook(Membership member, List<PeerReport> peers) {}
