package org.sintra.service.internal.replica;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.sintra.internal.machine.Quorums;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.Standing;

/** One group's admitted clients with their sessions. A session's requests are applied once each, in the order of their numbers. */
final class Clientele {
    private final ReplicaSettings settings;
    private final Consumer<ReplicaEvent> notes;
    private Roster roster;
    private long sessionBytes;

    Clientele(Roster roster, ReplicaSettings settings, Consumer<ReplicaEvent> notes) {
        this.roster = roster;
        this.settings = settings;
        this.notes = notes;
        countSessionBytes();
    }

    Roster roster() {
        return roster;
    }

    /** The group has other parties. */
    void regroup(Quorums quorums) {
        roster = roster.among(quorums);
    }

    Standing count(int party, Entry.Vote vote, long position) {
        Standing standing = roster.count(party, vote, position);
        countSessionBytes();
        return standing;
    }

    /** The number of the session's request that would be applied next. The client must be admitted. */
    long next(Bundle.Header header) {
        return Math.max(
                roster.find(header.client())
                        .orElseThrow()
                        .findOrNew(header.session())
                        .next(),
                header.floor());
    }

    /** What would become of the requests up to this number, at this position. */
    Effect screen(Bundle.Header header, long end, long position) {
        Account account = roster.find(header.client()).orElse(null);
        if (account == null || header.seen() > position) {
            return Effect.NONE;
        }
        Session session = account.findOrNew(header.session());
        if (header.seen() < session.since) {
            return Effect.EXPIRED;
        }
        if (end <= next(header)) {
            notes.accept(ReplicaEvent.REPEATED_BUNDLE);
            return Effect.NONE;
        }
        return header.first() > next(header) || (session.isFull() && header.floor() <= session.floor())
                ? Effect.NONE
                : Effect.APPLIED;
    }

    /** Applies those that are next in their session, of requests that have passed the {@link #screen}. The runner gets the client's name. */
    void apply(
            Bundle.Header header, List<Request> requests, long position, BiFunction<String, Request, Outcome> runner) {
        Account account = roster.find(header.client()).orElseThrow();
        Session session = account.findOrNew(header.session());
        long before = account.bytes();
        account.use(header.session(), session, () -> {
            session.lastUsed = position;
            session.raiseFloor(header.floor());
            while (session.next() < header.first() + requests.size() && !session.isFull()) {
                session.add(runner.apply(account.name, requests.get((int) (session.next() - header.first()))));
            }
        });
        if (session.isFull()) {
            notes.accept(ReplicaEvent.SESSION_FULL);
        }
        sessionBytes += account.bytes() - before;
        evictAsNeeded(account);
    }

    /** A client that takes up room evicts only its own sessions, for as long as it holds the most. */
    private void evictAsNeeded(Account grown) {
        if (grown.sessionCount() > settings.sessionsPerClient()) {
            evictFrom(grown);
        }
        while (sessionBytes > ServiceLimits.TABLE_BYTES) {
            evictFrom(Collections.max(roster.accounts(), Comparator.comparingLong(Account::bytes)));
        }
    }

    private void evictFrom(Account account) {
        notes.accept(ReplicaEvent.SESSION_EVICTED);
        sessionBytes -= account.bytes();
        account.evictOldest();
        sessionBytes += account.bytes();
    }

    private void countSessionBytes() {
        sessionBytes = roster.accounts().stream().mapToLong(Account::bytes).sum();
    }
}
