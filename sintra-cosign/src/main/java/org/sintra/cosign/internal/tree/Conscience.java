package org.sintra.cosign.internal.tree;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.tree.TreeMessage.Report;
import org.sintra.internal.wire.Bytes;

/** Casts this witness's own votes, with one check at a time, and remembers the latest. */
final class Conscience {
    /** A root that asks again after a subleader has failed then need not send the statement again. */
    private static final int REMEMBERED = 64;

    private record Question(Call call, Bytes statement, Consumer<Report> then) {}

    private final TreeHost host;
    private final Cosigner self;
    private final Map<Call, Report> votes = new LinkedHashMap<>();
    private final Map<Object, Question> questions = new LinkedHashMap<>();
    private boolean isChecking;

    Conscience(TreeHost host, Cosigner self) {
        this.host = host;
        this.self = self;
    }

    Optional<Report> voteOn(Call call) {
        return Optional.ofNullable(votes.get(call));
    }

    /** The answer may come before this returns. */
    void ask(Object asker, Call call, Bytes statement, Consumer<Report> then) {
        questions.put(asker, new Question(call, statement, then));
        checkNext();
    }

    void withdraw(Object asker) {
        questions.remove(asker);
    }

    private void checkNext() {
        while (!isChecking && !questions.isEmpty()) {
            Object asker = questions.keySet().iterator().next();
            Question question = requireNonNull(questions.get(asker));
            Report known = votes.get(question.call());
            if (known != null) {
                questions.remove(asker);
                question.then().accept(known);
            } else {
                isChecking = true;
                host.check(question.call().root(), question.statement(), vote -> onChecked(question.call(), vote));
            }
        }
    }

    private void onChecked(Call call, Vote vote) {
        votes.put(call, new Report(vote, Mask.of(List.of(self.index())), self.sign(call.messageOf(vote))));
        if (votes.size() > REMEMBERED) {
            votes.remove(votes.keySet().iterator().next());
        }
        isChecking = false;
        checkNext();
    }
}
