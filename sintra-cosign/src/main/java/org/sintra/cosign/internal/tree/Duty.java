package org.sintra.cosign.internal.tree;

import java.util.List;
import java.util.Optional;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.cosign.internal.tree.TreeMessage.Offer;
import org.sintra.cosign.internal.tree.TreeMessage.Report;
import org.sintra.cosign.internal.tree.TreeMessage.Task;
import org.sintra.cosign.internal.tree.TreeMessage.Willing;

/** A witness's side of one call that it has taken, as a leaf or as a subleader. */
final class Duty implements Line.Listener, Brood.Parent {
    private final TreeMachine machine;
    private final Members roster;
    private final Line line;
    private Optional<Call> call = Optional.empty();
    private Optional<Report> earlierVote = Optional.empty();
    private Optional<Brood> brood = Optional.empty();
    private Optional<Ballots> ballots = Optional.empty();

    /** Itself and those of its leaves that may still vote. */
    private Mask pending = Mask.EMPTY;

    private boolean hasTask;
    private boolean isOver;

    Duty(TreeMachine machine, Line line) {
        this.machine = machine;
        this.roster = machine.self.roster();
        this.line = line;
    }

    /** The memory that it may take. */
    int size() {
        return call.map(Call::size).orElse(0);
    }

    /** For one that has taken a call. */
    int root() {
        return call.orElseThrow().root();
    }

    @Override
    public void onMessage(TreeMessage message) {
        if (message instanceof Offer offer && call.isEmpty()) {
            onOffer(offer.call());
        } else if (message instanceof Task task && call.isPresent() && !hasTask && isSound(task)) {
            hasTask = true;
            line.expect(0);
            onTask(call.get(), task);
        } else {
            onGone();
        }
    }

    @Override
    public void onGone() {
        isOver = true;
        line.hangUp();
        brood.ifPresent(Brood::dismissAll);
        brood = Optional.empty();
        machine.release(this);
    }

    @Override
    public void onWilling(Brood.Child leaf) {
        leaf.assign(Mask.EMPTY, () -> {});
    }

    @Override
    public void onReport(Brood.Child leaf, Report report) {
        leaf.dismiss();
        onVote(report);
    }

    @Override
    public void onGone(Brood.Child leaf) {
        pending = pending.without(Mask.of(List.of(leaf.witness)));
        finishIfDone();
    }

    private void onOffer(Call offered) {
        earlierVote = machine.conscience.voteOn(offered);
        if (!offered.roster().equals(roster.hash())) {
            turnAway("it has another roster");
        } else if (earlierVote.isEmpty() && !offered.isSigned(roster)) {
            turnAway("its call is not signed by a witness of the roster");
        } else {
            call = Optional.of(offered);
            machine.admit(this);
            line.expect(offered.size());
            line.send(new Willing(earlierVote.isPresent()));
        }
    }

    private void turnAway(String why) {
        machine.host.turnedAway(why);
        onGone();
    }

    private boolean isSound(Task task) {
        return task.leaves().size() < Round.breadth(roster.size())
                && !task.leaves().has(machine.self.index())
                && task.statement()
                        .map(statement -> statement.size() == size()
                                && statement.hash().equals(call.orElseThrow().digest()))
                        .orElse(task.leaves().size() == 0 && earlierVote.isPresent());
    }

    private void onTask(Call taken, Task task) {
        pending = task.leaves().with(Mask.of(List.of(machine.self.index())));
        if (task.leaves().size() > 0) {
            Brood leaves = new Brood(machine.host, taken, task.statement().orElseThrow());
            brood = Optional.of(leaves);
            ballots = Optional.of(new Ballots(roster, taken));
            task.leaves().list().forEach(leaf -> leaves.call(leaf, this));
        }
        earlierVote.ifPresentOrElse(
                this::onVote,
                () -> machine.conscience.ask(this, taken, task.statement().orElseThrow(), this::onVote));
    }

    private void onVote(Report single) {
        pending = pending.without(single.voters());
        if (ballots.isEmpty()) {
            line.send(single);
        } else {
            if (ballots.get().isEmpty()) {
                machine.host.after(Pace.linger(size()), this::report);
            }
            ballots.get().add(single);
        }
        finishIfDone();
    }

    private void finishIfDone() {
        if (pending.size() == 0) {
            report();
            onGone();
        }
    }

    private void report() {
        if (!isOver && ballots.isPresent()) {
            ballots.get()
                    .drain(leaf -> machine.host.fault(leaf, "voted with a bad signature"))
                    .forEach(line::send);
        }
    }
}
