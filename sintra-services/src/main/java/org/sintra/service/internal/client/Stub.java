package org.sintra.service.internal.client;

import org.sintra.service.internal.protocol.SessionId;

/**
 * What a ticket stands for: a session of one request.
 *
 * @param seen a position that the channel had reached when the ticket was made
 */
public record Stub(SessionId session, long seen) {}
