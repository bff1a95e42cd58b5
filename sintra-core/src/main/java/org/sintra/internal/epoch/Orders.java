package org.sintra.internal.epoch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;

/** Puts what a party's operator and its schedule want on its agenda. Each {@code take} gives the reason if it refuses. */
record Orders(Custody custody, KeeperHost host) {
    @FunctionalInterface
    interface Attempt {
        Optional<String> run() throws IOException;
    }

    Optional<String> take(Order order) throws IOException {
        if (order.epoch() != custody.secrets().epoch()
                || !order.isSignedBy(custody.secrets().identity().key())) {
            return Optional.of("the party that runs there has other keys");
        }
        if (order.wish().kind() != Order.Kind.REPORT) {
            if (order.stamp() <= custody.agenda().lastOrder) {
                return Optional.of("it has had a later order; check the clock");
            }
            custody.agenda().lastOrder = order.stamp();
        }
        return take(order.wish());
    }

    Optional<String> take(Order.Wish wish) throws IOException {
        Agenda agenda = custody.agenda();
        if (wish.kind() == Order.Kind.REPORT || wish.kind() == Order.Kind.STATUS) {
            return Optional.empty();
        }
        if (custody.secrets().stake().isEmpty()) {
            return Optional.of("this party is no member of the group");
        }
        Optional<Motion> change = wish.change().map(proposal -> new Motion(Optional.of(proposal)));
        Optional<String> problem = wish.change().flatMap(proposal -> proposal.problemIn(custody.latest()));
        if (change.filter(motion -> !agenda.approved.contains(motion)).isPresent()
                && agenda.approved.size() == Agenda.MAX_APPROVALS) {
            return Optional.of("this party has approved " + Agenda.MAX_APPROVALS
                    + " different files in this epoch; refresh first");
        }
        if (problem.isEmpty()) {
            if (wish.kind() == Order.Kind.REFRESH) {
                agenda.wantsRefresh = true;
            } else {
                agenda.standing = change;
                change.ifPresent(agenda.approved::add);
            }
            custody.saveAgenda();
        }
        return problem;
    }

    /** An epoch's age counts from when this party first ran in it. */
    void askIfDue() {
        Agenda agenda = custody.agenda();
        Optional<Duration> interval = custody.latest().spec().refreshEvery();
        if (interval.isEmpty()
                || agenda.wantsRefresh
                || custody.secrets().stake().isEmpty()) {
            return;
        }
        long now = host.nowMillis();
        if (agenda.since == 0 || agenda.since > now) {
            agenda.since = now;
        } else if (now - agenda.since >= interval.get().toMillis()) {
            agenda.wantsRefresh = true;
        } else {
            return;
        }
        try {
            custody.saveAgenda();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
