package org.sintra.cosign.internal.tree;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.tree.TreeMessage.Offer;
import org.sintra.cosign.internal.tree.TreeMessage.Report;
import org.sintra.cosign.internal.tree.TreeMessage.Task;
import org.sintra.cosign.internal.tree.TreeMessage.Willing;
import org.sintra.internal.wire.Bytes;

/**
 * The children that one witness has called about one statement. They get the statement two at a time, so that the first can pass it on
 * while the others wait.
 */
final class Brood {
    private static final int UPLOADS = 2;

    /** Hears of a child, unless that has been dismissed. */
    interface Parent {
        void onWilling(Child child);

        /** Its voters are new, and are the child or its leaves. Its aggregate is not checked. */
        void onReport(Child child, Report report);

        void onGone(Child child);
    }

    private final TreeHost host;
    private final Call call;
    private final Set<Child> children = new LinkedHashSet<>();
    private final Map<Child, Runnable> waiting = new LinkedHashMap<>();
    private final Set<Child> uploading = new HashSet<>();
    private Bytes statement;

    Brood(TreeHost host, Call call, Bytes statement) {
        this.host = host;
        this.call = call;
        this.statement = statement;
    }

    Child call(int witness, Parent parent) {
        Child child = new Child(witness, parent);
        children.add(child);
        return child;
    }

    /** Ends it for good. It lets go of the statement, since timers may keep this object for long. */
    void dismissAll() {
        statement = Bytes.EMPTY;
        waiting.clear();
        List.copyOf(children).forEach(Child::dismiss);
    }

    private void uploadNext() {
        while (uploading.size() < UPLOADS && !waiting.isEmpty()) {
            Child next = waiting.keySet().iterator().next();
            uploading.add(next);
            requireNonNull(waiting.remove(next)).run();
        }
    }

    /** One call to one witness. */
    final class Child implements Line.Listener {
        final int witness;

        private final Parent parent;
        private final Line line;
        private Optional<Willing> willing = Optional.empty();

        /** Whom it may still report. */
        private Mask owed = Mask.EMPTY;

        private Child(int witness, Parent parent) {
            this.witness = witness;
            this.parent = parent;
            this.line = host.dial(witness, this);
            line.send(new Offer(call));
        }

        /** For a child that is willing. {@code whenUnderWay} runs when it has the statement, or has had the time to get it. */
        void assign(Mask leaves, Runnable whenUnderWay) {
            owed = leaves.with(Mask.of(List.of(witness)));
            if (leaves.size() == 0 && willing.orElseThrow().hasVoted()) {
                line.send(new Task(leaves, Optional.empty()), whenUnderWay);
                return;
            }
            Runnable release = () -> {
                if (uploading.remove(this)) {
                    whenUnderWay.run();
                    uploadNext();
                }
            };
            waiting.put(this, () -> {
                line.send(new Task(leaves, Optional.of(statement)), release);
                host.after(Pace.upload(call.size()), release);
            });
            uploadNext();
        }

        boolean wasWilling() {
            return willing.isPresent();
        }

        boolean isActive() {
            return children.contains(this);
        }

        void dismiss() {
            line.hangUp();
            children.remove(this);
            waiting.remove(this);
            uploading.remove(this);
            uploadNext();
        }

        /** Reports the child, and treats it as gone. */
        void blame(String what) {
            host.fault(witness, what);
            onGone();
        }

        @Override
        public void onMessage(TreeMessage message) {
            if (message instanceof Willing answer && willing.isEmpty()) {
                willing = Optional.of(answer);
                parent.onWilling(this);
            } else if (message instanceof Report report
                    && report.voters().size() > 0
                    && report.voters().without(owed).size() == 0) {
                owed = owed.without(report.voters());
                parent.onReport(this, report);
            } else {
                blame("sent what it was not asked for");
            }
        }

        @Override
        public void onGone() {
            if (isActive()) {
                dismiss();
                parent.onGone(this);
            }
        }
    }
}
