/**
 * Agreement among sites, after Steward. A {@link org.sintra.service.internal.site.Site} is one participant of a Paxos-like protocol, which all the servers of a group run in
 * step. Each server's {@link org.sintra.service.internal.site.Courier} gets its messages signed and carries them abroad.
 */
@NullMarked
package org.sintra.service.internal.site;

import org.jspecify.annotations.NullMarked;
